"""A round as a small mutable record, which compiled code can copy and play out.

A move is an integer here: the bid while bidding, and the card's index afterwards.
"""

from functools import cache

import numpy as np

from ...compiled import (
    WHOLE_DECK,
    Floats,
    Ints,
    Record,
    blank,
    compiled,
    inlined,
    lowest,
    ranks_in,
)
from ...rules import laws
from ...rules.cards import DECK, Card, Move, mask_of
from ...rules.laws import NONE
from ...rules.options import LARGEST_HANDS
from ...rules.position import Phase, Position, View
from ...rules.scoring import Scoring

MAX_SEATS = max(LARGEST_HANDS)
MAX_HAND = len(DECK) // min(LARGEST_HANDS)
MAX_MOVES = MAX_HAND + 1
MAX_PLIES = len(DECK) + MAX_SEATS

TABLE = np.dtype(
    [
        ("hands", np.int64, (MAX_SEATS,)),
        ("shown", np.int64),  # the turned card and every card played
        ("bids", np.int8, (MAX_SEATS,)),
        ("taken", np.int8, (MAX_SEATS,)),
        ("voids", np.int8, (MAX_SEATS,)),  # a bit for each suit that the seat failed to follow
        ("tells", np.int8, (MAX_SEATS, 4)),  # how the seat last played each suit: see `_tell`
        ("last_ranks", np.int8, (MAX_SEATS, 4)),  # and the rank that it played
        ("players", np.int8),
        ("hand_size", np.int8),
        ("dealer", np.int8),
        ("trump", np.int8),
        ("hook", np.bool_),
        ("bidding", np.bool_),
        ("total_bid", np.int8),
        ("tricks_left", np.int8),
        ("to_act", np.int8),
        ("acted", np.int8),  # seats that have played to this trick, or have bid
        ("led", np.int8),
        ("best_card", np.int8),
        ("best_seat", np.int8),
    ],
    align=True,
)


@compiled
def begin(
    table: Record, players: int, hand_size: int, dealer: int, trump: int, turned: int, hook: bool
) -> None:
    """Set up for the first bid. The hands are left for the caller to fill."""
    table.players = players
    table.hand_size = table.tricks_left = hand_size
    table.dealer = dealer
    table.trump = trump
    table.hook = hook
    table.shown = 0 if turned == NONE else 1 << turned
    table.bidding = True
    table.total_bid = table.acted = 0
    table.to_act = laws.left_of(dealer, players)
    table.led = table.best_card = table.best_seat = NONE
    for seat in range(MAX_SEATS):
        table.bids[seat] = NONE
        table.hands[seat] = table.taken[seat] = table.voids[seat] = 0
        for suit in range(4):
            table.tells[seat, suit] = NONE


@inlined
def imagine(tables: Record, hands: Ints) -> Record:
    """Reset the spare `tables[1]` to the real `tables[0]`, but give the rivals `hands`."""
    tables[1] = tables[0]
    table = tables[1]
    for rival in range(table.players):
        if rival != table.to_act:
            table.hands[rival] = hands[rival]
    return table


@compiled
def apply(table: Record, move: int) -> None:
    """Make a move, unchecked."""
    seat = table.to_act
    table.to_act = laws.left_of(seat, table.players)
    table.acted += 1
    if table.bidding:
        table.bids[seat] = move
        table.total_bid += move
        if seat == table.dealer:
            table.bidding = False
            table.acted = 0
        return
    table.hands[seat] &= ~(1 << move)
    table.shown |= 1 << move
    table.tells[seat, move // 13] = _tell(table, seat, move)
    table.last_ranks[seat, move // 13] = move % 13
    if would_win(table, move):
        table.best_card = move
        table.best_seat = seat
    if table.led == NONE:
        table.led = move // 13
    elif move // 13 != table.led:
        table.voids[seat] |= 1 << table.led
    if table.acted == table.players:
        table.taken[table.best_seat] += 1
        table.tricks_left -= 1
        table.to_act = table.best_seat
        table.acted = 0
        table.led = table.best_card = table.best_seat = NONE


@inlined
def _tell(table: Record, seat: int, card: int) -> int:
    """Whether a card leads, overtakes, ducks or leaves the suit, and if the seat is on its bid."""
    follows = card // 13 == table.led
    manner = 0 if table.led == NONE else 3 if not follows else 1 if would_win(table, card) else 2
    return 2 * manner + (needs(table, seat) == 0)


@inlined
def would_win(table: Record, card: int) -> bool:
    """Whether `card` would be winning the trick so far."""
    return bool(table.led == NONE or laws.beats(card, table.best_card, table.trump))


@inlined
def unseen_by(table: Record, seat: int) -> int:
    return int(WHOLE_DECK & ~table.shown & ~table.hands[seat])


@compiled
def stock_of(table: Record) -> int:
    """The cards that were not dealt, given a table that holds every hand."""
    stock = WHOLE_DECK & ~table.shown
    for seat in range(table.players):
        stock &= ~table.hands[seat]
    return int(stock)


@inlined
def needs(table: Record, seat: int) -> int:
    return int(table.bids[seat] - table.taken[seat])


@inlined
def is_void(table: Record, seat: int, suit: int) -> int:
    """1 if the seat has shown that it holds none of `suit`, else 0."""
    return 1 if suit == NONE else int(table.voids[seat] >> suit & 1)


@compiled
def distinct_moves(table: Record, moves: Ints) -> int:
    """Fill `moves` with the legal moves in rising order, and return how many there are.

    Cards of one hand with nothing live between them are one move, listed by the lowest.
    """
    seat = table.to_act
    found = 0
    if table.bidding:
        barred = laws.barred_bid(table.hook, seat == table.dealer, table.hand_size, table.total_bid)
        for bid in range(table.hand_size + 1):
            if bid != barred:
                moves[found] = bid
                found += 1
        return found
    allowed = laws.playable(table.hands[seat], table.led)
    rivals = unseen_by(table, seat) | (0 if table.led == NONE else 1 << table.best_card)
    for suit in range(4):
        ranks = ranks_in(allowed, suit)
        while ranks:
            rank = lowest(ranks)
            moves[found] = 13 * suit + rank
            found += 1
            higher = ranks_in(rivals, suit) >> rank << rank
            ranks = ranks >> lowest(higher) << lowest(higher) if higher else 0
    return found


@inlined
def place_of(move: int, moves: Ints, found: int) -> int:
    """Which of the `distinct_moves` stands for `move`."""
    place = found - 1
    while moves[place] > move:
        place -= 1
    return place


@inlined
def equals_of(hand: int, moves: Ints, place: int, found: int) -> int:
    """The ranks in `hand` that one of the `distinct_moves` stands for."""
    if place + 1 < found:
        hand &= (1 << moves[place + 1]) - 1
    return ranks_in(hand >> moves[place] << moves[place], moves[place] // 13)


@compiled
def _replay(table: Record, history: Ints) -> None:
    for move in history:
        apply(table, move)


def opening_of(view: View) -> Record:
    """The table before the first bid, holding only the hand that `view` was dealt."""
    table = blank(TABLE)
    trump = NONE if view.trump is None else int(view.trump)
    turned = view.turned.index if view.turned else NONE
    options = view.options
    begin(table, options.players, view.hand_size, view.dealer, trump, turned, options.hook)
    table["hands"][view.seat] = mask_of(view.dealt)
    return table


def history_of(view: View) -> Ints:
    return np.array([encode(move) for _, move in view.history], np.int64)


def table_of(view: View) -> Record:
    """The table as it stands, holding only the hand of `view`."""
    table = opening_of(view)
    _replay(table, history_of(view))
    return table


def count_choices(view: View) -> int:
    """How many really different moves the seat to act has."""
    return distinct_moves(table_of(view), np.empty(MAX_MOVES, np.int32))


def encode(move: Move) -> int:
    return move.index if isinstance(move, Card) else move


def decode(move: int, position: Position) -> Move:
    return int(move) if position.phase is Phase.BIDDING else DECK[move]


@cache
def payoffs_of(scheme: Scoring) -> Floats:
    """The scoring as a table indexed by bid and tricks."""
    counts = range(MAX_HAND + 1)
    return np.array(
        [[scheme.score(bid, tricks) for tricks in counts] for bid in counts], np.float32
    )
