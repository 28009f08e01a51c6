"""What the network is told: facts about one seat's view, each picking one row of weights.

No fact names a suit, only whether it is trump, so what is learned in one suit holds in all.
Ranks are counted against the cards still unseen: a king is an ace once the ace has gone.
"""

from math import ceil, prod, sqrt

import numpy as np

from ...compiled import (
    Floats,
    Ints,
    Record,
    above,
    below,
    compiled,
    count,
    count_all,
    highest,
    inlined,
    lowest,
    ranks_in,
)
from ...rules.laws import NONE, beats, left_of
from .table import MAX_HAND, MAX_SEATS, is_void, needs, unseen_by, would_win

Family = tuple[int, ...]
"""A block of rows: where it starts, then how many values each of four facts can take."""


class _Layout:
    def __init__(self) -> None:
        self.rows = 0

    def family(self, *sizes: int) -> Family:
        start = self.rows
        self.rows += prod(sizes)
        return (start, *sizes, *[1] * (4 - len(sizes)))


@inlined
def _row(family: Family, a: int, b: int = 0, c: int = 0, d: int = 0) -> int:
    """The row for one combination of facts, each clipped to its range. A bool is 0 or 1."""
    row = min(max(int(a), 0), family[1] - 1)
    row = row * family[2] + min(max(int(b), 0), family[2] - 1)
    row = row * family[3] + min(max(int(c), 0), family[3] - 1)
    return family[0] + row * family[4] + min(max(int(d), 0), family[4] - 1)


SCORING_FACTS = 3
SITUATIONS = 2 + 3 * 4
ROLES = 1 + 12 * 2 * 2

_view = _Layout()
STAGE = _view.family(2, 5, 10)
TURN = _view.family(2, 7, 7)
TRUMPS_OUT = _view.family(15, 10)
UNCLAIMED = _view.family(15, 7, 2)
NEED = _view.family(10, 10)
OWN_BID = _view.family(8)
PRESSURE = _view.family(11, 10)
TO_BEAT = _view.family(3, 9, 4)
LED_SUIT = _view.family(2, 13, 4)
RIVAL_BID = _view.family(4, 8, 4)
RIVAL_NEED = _view.family(4, 3, 7, 2)
RIVAL_VOID = _view.family(4, 3, 2)
RIVAL_TRUMP = _view.family(8, 4, 2)
HELD_CARD = _view.family(2, 13, 4, 4)
SUIT_LENGTH = _view.family(2, 6, 14)
SUIT_EXIT = _view.family(2, 4, 8, 3)
SUIT_GUARD = _view.family(2, 3, 8)
COMPANY = _view.family(7, SITUATIONS, 3)
VIEW_ROWS = _view.rows
MAX_VIEW_FACTS = 9 + 4 * (MAX_SEATS - 1) + MAX_HAND + 3 * 4

_move = _Layout()
CARD_ROLE = _move.family(12, 4, 5)
CARD_HIGHER = _move.family(12, 13, 3)
CARD_LOWER = _move.family(12, 13, 3)
CARD_IN_SUIT = _move.family(12, 4, 4)
CARD_SUIT_ENDS = _move.family(6, 6, 6)
CARD_VOIDS = _move.family(6, 3, 3, 2)
CARD_STEP = _move.family(12, 2, 6)
CARD_THREAT = _move.family(6, 8, 6, 2)
CARD_TELL = _move.family(24, 4, 3, 2)
BID_SIZE = _move.family(11, 10)
BID_BALANCE = _move.family(11, 7, 2)
BID_TRUMPS = _move.family(11, 8)
BID_HONOURS = _move.family(11, 6)
BID_PLAYERS = _move.family(11, 5)
MOVE_ROWS = _move.rows
MAX_MOVE_FACTS = 8 + MAX_SEATS - 1


@compiled
def describe_scoring(payoffs: Floats) -> Floats:
    """What a higher bid, an undertrick and an overtrick are each worth, against making zero."""
    facts = np.empty(SCORING_FACTS, np.float32)
    facts[0] = payoffs[1, 1] - payoffs[0, 0]
    facts[1] = payoffs[2, 1] - payoffs[2, 0]
    facts[2] = payoffs[0, 2] - payoffs[0, 1]
    facts *= 4 / payoffs[0, 0]
    return facts


@inlined
def situation_of(table: Record) -> int:
    """A bid or the dealer's; or else a first, middle or last card, by the tricks needed."""
    if table.bidding:
        return int(table.to_act == table.dealer)
    turn = 0 if table.led == NONE else 1 + (table.acted == table.players - 1)
    return int(2 + 4 * turn + min(max(needs(table, table.to_act) + 1, 0), 3))


@inlined
def role_of(table: Record, move: int) -> int:
    """A bid; or else what a card does to the trick, for a seat on its bid or not."""
    if table.bidding:
        return 0
    hand = table.hands[table.to_act]
    live_above = (hand | unseen_by(table, table.to_act)) >> move + 1 << move + 1
    has_twin = ranks_in(hand & live_above & -live_above, move // 13) != 0
    return int(1 + 4 * _role(table, move) + 2 * (needs(table, table.to_act) == 0) + has_twin)


@compiled
def describe_view(table: Record, company: int, rows: Ints) -> int:
    """Fill `rows` for the seat to act, and return how many there are.

    `company` is the kind of player that its rivals seem to be, or `NONE`.
    """
    seat = table.to_act
    hand, unseen = table.hands[seat], unseen_by(table, seat)
    left = table.tricks_left - 1
    still_to_act = table.players - 1 - table.acted
    trumps_out = 14 if table.trump == NONE else count(ranks_in(unseen, table.trump))
    rows[0] = _row(STAGE, table.bidding, table.players - 3, left)
    rows[1] = _row(TURN, table.bidding, table.acted, still_to_act)
    rows[2] = _row(TRUMPS_OUT, trumps_out, left)
    if table.bidding:
        rows[3] = _row(UNCLAIMED, table.hand_size - table.total_bid + 4, still_to_act, table.hook)
        found = 4
    else:
        wanted = 0
        for other in range(table.players):
            wanted += max(0, needs(table, other))
        rows[3] = _row(NEED, needs(table, seat) + 2, left)
        rows[4] = _row(OWN_BID, table.bids[seat])
        rows[5] = _row(PRESSURE, wanted - table.tricks_left + 5, left)
        found = 6
    if table.led != NONE:
        best_suit = table.best_card // 13
        ruffed = 2 if best_suit != table.led else int(best_suit == table.trump)
        higher = above(ranks_in(unseen, best_suit), table.best_card % 13)
        out, held = count(ranks_in(unseen, table.led)), count(ranks_in(hand, table.led))
        rows[6] = _row(TO_BEAT, ruffed, higher, still_to_act)
        rows[7] = _row(LED_SUIT, table.led == table.trump, out, held)
        found = 8
    if company != NONE:
        rows[found] = _row(COMPANY, company, situation_of(table), left // 3)
        found += 1
    return _describe_hand(table, rows, _describe_rivals(table, rows, found))


@inlined
def _describe_rivals(table: Record, rows: Ints, found: int) -> int:
    for places in range(1, table.players):
        rival = left_of(table.to_act, table.players, places)
        side = 3 if places == table.players - 1 else min(places - 1, 2)
        tricks_gone = table.hand_size - table.tricks_left
        stage = 0 if table.bidding else 1 + tricks_gone // 2
        rows[found] = _row(RIVAL_BID, side, table.bids[rival] + 1, stage)
        found += 1
        if table.bidding:
            continue
        has_played = places >= table.players - table.acted
        standing = 2 if rival == table.best_seat else int(has_played)
        no_trump = is_void(table, rival, table.trump)
        rows[found] = _row(RIVAL_NEED, side, standing, needs(table, rival) + 1, no_trump)
        found += 1
        if table.led != NONE and not has_played and is_void(table, rival, table.led):
            rows[found] = _row(RIVAL_VOID, side, needs(table, rival) + 1, no_trump)
            found += 1
        if not no_trump and table.tells[rival, table.trump] != NONE:
            out = ranks_in(unseen_by(table, table.to_act), table.trump)
            higher = above(out, table.last_ranks[rival, table.trump])
            tell = table.tells[rival, table.trump]
            rows[found] = _row(RIVAL_TRUMP, tell, higher, needs(table, rival) > 0)
            found += 1
    return found


@inlined
def _describe_hand(table: Record, rows: Ints, found: int) -> int:
    seat = table.to_act
    for suit in range(4):
        own, out = ranks_in(table.hands[seat], suit), ranks_in(unseen_by(table, seat), suit)
        is_trump, length = suit == table.trump, count(own)
        rows[found] = _row(SUIT_LENGTH, is_trump, length, count(out))
        found += 1
        if not own:
            continue
        void_rivals = 0
        for rival in range(table.players):
            void_rivals += is_void(table, rival, suit)
        rows[found] = _row(SUIT_EXIT, is_trump, length - 1, below(out, lowest(own)), void_rivals)
        found += 1
        if length > 1:
            rows[found] = _row(SUIT_GUARD, is_trump, length - 2, below(out, lowest(own & own - 1)))
            found += 1
        for juniors in range(length):
            higher = above(out, lowest(own))
            rows[found] = _row(HELD_CARD, is_trump, higher, length - 1 - juniors, juniors)
            found += 1
            own &= own - 1
    return found


@compiled
def describe_move(table: Record, move: int, rows: Ints) -> int:
    """Fill `rows` for one move of the seat to act, and return how many there are."""
    if table.bidding:
        return _describe_bid(table, move, rows)
    return _describe_contest(table, move, rows, _describe_card(table, move, rows))


@inlined
def _describe_bid(table: Record, bid: int, rows: Ints) -> int:
    hand = table.hands[table.to_act]
    trumps = 7 if table.trump == NONE else min(6, count(ranks_in(hand, table.trump)))
    honours = 0
    for suit in range(4):
        honours += above(ranks_in(hand, suit), 10)
    balance = table.total_bid + bid - table.hand_size
    rows[0] = _row(BID_SIZE, bid, table.hand_size - 1)
    rows[1] = _row(BID_BALANCE, balance + 6, table.players - 1 - table.acted, table.hook)
    rows[2] = _row(BID_TRUMPS, bid, trumps)
    rows[3] = _row(BID_HONOURS, bid, honours)
    rows[4] = _row(BID_PLAYERS, bid, table.players - 3)
    return 5


@inlined
def _kind(table: Record, suit: int) -> int:
    """Whether playing `suit` leads, follows or does neither, and whether it is trump."""
    manner = 0 if table.led == NONE else 1 if suit == table.led else 2
    return int(2 * manner + (suit == table.trump))


@inlined
def _role(table: Record, card: int) -> int:
    return 2 * _kind(table, card // 13) + would_win(table, card)


@inlined
def _describe_card(table: Record, card: int, rows: Ints) -> int:
    seat, suit, rank = table.to_act, card // 13, card % 13
    own, out = ranks_in(table.hands[seat], suit), ranks_in(unseen_by(table, seat), suit)
    kind, role = _kind(table, suit), _role(table, card)
    need = needs(table, seat)
    still_to_act = table.players - 1 - table.acted

    may_ruff = will_discard = 0
    for rival in range(table.players):
        if is_void(table, rival, suit):
            if needs(table, rival) != 0 and not is_void(table, rival, table.trump):
                may_ruff += 1
            else:
                will_discard += 1
    right_is_void = is_void(table, left_of(seat, table.players, table.players - 1), suit)

    juniors = own & (1 << rank) - 1
    gap = 1 + below(out, rank) - below(out, highest(juniors)) if juniors else 0
    junior_wins = (
        juniors != 0
        and table.led != NONE
        and beats(13 * suit + highest(juniors), table.best_card, table.trump)
    )
    rows[0] = _row(CARD_ROLE, role, still_to_act, need + 1)
    rows[1] = _row(CARD_HIGHER, role, above(out, rank), need + 1)
    rows[2] = _row(CARD_LOWER, role, below(out, rank), need + 1)
    rows[3] = _row(CARD_IN_SUIT, role, above(own, rank), below(own, rank))
    rows[4] = _row(CARD_SUIT_ENDS, kind, above(out, highest(own)), below(out, lowest(own)))
    rows[5] = _row(CARD_VOIDS, kind, may_ruff, will_discard, right_is_void)
    rows[6] = _row(CARD_STEP, role, junior_wins, gap)
    return 7


@inlined
def _describe_contest(table: Record, card: int, rows: Ints, found: int) -> int:
    """What the rivals are likely to hold in the card's suit."""
    seat, suit, rank = table.to_act, card // 13, card % 13
    unseen = unseen_by(table, seat)
    out = ranks_in(unseen, suit)
    challengers = table.players - 1 - table.acted if would_win(table, card) else 0
    if challengers:
        # Square roots spread the rows over the small counts, where a little matters most.
        share = table.tricks_left / count_all(unseen)
        higher = ceil(3.5 * sqrt(above(out, rank) * share * challengers))
        lower = ceil(3 * sqrt(below(out, rank) * share))
        rows[found] = _row(CARD_THREAT, _kind(table, suit), higher, lower, needs(table, seat) == 0)
        found += 1
    for places in range(1, table.players):
        rival = left_of(seat, table.players, places)
        if table.tells[rival, suit] != NONE and not is_void(table, rival, suit):
            stake = 0 if places > challengers else 1 + (needs(table, rival) == 0)
            tell, last = 3 * table.tells[rival, suit] + stake, table.last_ranks[rival, suit]
            rows[found] = _row(CARD_TELL, tell, above(out, last), below(out, last), last > rank)
            found += 1
    return found
