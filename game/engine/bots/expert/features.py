"""The networks' inputs: features of one seat's view, each picking one row of an embedding.

No feature names a suit, only whether it is trump, so what is learned in one suit holds in all.
Ranks are counted against the cards still unseen: a king is an ace once the ace has gone.
"""

from math import ceil, prod, sqrt

import numpy as np

from ...rules.laws import NONE, beats
from ...rules.sequences import MOST_CARDS
from ..compiled.bits import above, below, count, count_all, highest, lowest, ranks_in
from ..compiled.jit import Floats, Ints, Record, compiled, compiled_without_allocation, inlined
from ..compiled.state import MAX_HAND, MAX_SEATS, is_void, needs, to_the_left, unseen_by, would_win

FeatureGroup = tuple[int, ...]
"""A block of rows: where it starts, then how many values each of four features can take."""


class _Layout:
    def __init__(self) -> None:
        self.rows = 0

    def group(self, *sizes: int) -> FeatureGroup:
        start = self.rows
        self.rows += prod(sizes)
        return (start, *sizes, *[1] * (4 - len(sizes)))


@inlined
def _row(group: FeatureGroup, a: int, b: int = 0, c: int = 0, d: int = 0) -> int:
    """The row for one combination of features, each clipped to its range. A bool is 0 or 1."""
    row = min(max(int(a), 0), group[1] - 1)
    row = row * group[2] + min(max(int(b), 0), group[2] - 1)
    row = row * group[3] + min(max(int(c), 0), group[3] - 1)
    return group[0] + row * group[4] + min(max(int(d), 0), group[4] - 1)


SCORING_FEATURES = 6
SITUATIONS = 2 + 3 * 4
ROLES = 1 + 12 * 2 * 2

_view = _Layout()
STAGE = _view.group(2, 5, MOST_CARDS)
TURN = _view.group(2, 7, 7)
TRUMPS_OUT = _view.group(15, MOST_CARDS)
UNCLAIMED = _view.group(MOST_CARDS + 5, 7, 2)
NEED = _view.group(12, MOST_CARDS)
OWN_BID = _view.group(10)
TRICKS_WANTED = _view.group(11, MOST_CARDS)
TO_BEAT = _view.group(3, 9, 4)
LED_SUIT = _view.group(2, 13, 4)
RIVAL_BID = _view.group(4, 10, 4)
RIVAL_NEED = _view.group(4, 3, 7, 2)
RIVAL_VOID = _view.group(4, 3, 2)
RIVAL_TRUMP = _view.group(8, 4, 2)
HELD_CARD = _view.group(2, 13, 4, 4)
SUIT_LENGTH = _view.group(2, 8, 14)
SUIT_EXIT = _view.group(2, 4, 8, 3)
SUIT_GUARD = _view.group(2, 3, 8)
MUST_TRUMP = _view.group(SITUATIONS, 5, 4)
SIMULTANEOUS = _view.group(2, MOST_CARDS, 2)
VIEW_ROWS = _view.rows
MAX_VIEW_FEATURES = 10 + 4 * (MAX_SEATS - 1) + MAX_HAND + 3 * 4

_move = _Layout()
CARD_ROLE = _move.group(12, 4, 5)
CARD_HIGHER = _move.group(12, 13, 3)
CARD_LOWER = _move.group(12, 13, 3)
CARD_IN_SUIT = _move.group(12, 4, 4)
CARD_SUIT_ENDS = _move.group(6, 6, 6)
CARD_VOIDS = _move.group(6, 3, 3, 2)
CARD_STEP = _move.group(12, 2, 6)
CARD_THREAT = _move.group(6, 8, 6, 2)
CARD_RIVAL_PLAY = _move.group(24, 4, 3, 2)
CARD_MUST_TRUMP = _move.group(12, 4, 3)
BID_SIZE = _move.group(MOST_CARDS + 1, MOST_CARDS)
BID_BALANCE = _move.group(11, 7, 2)
BID_TRUMPS = _move.group(MOST_CARDS + 1, 8)
BID_ACES_AND_KINGS = _move.group(MOST_CARDS + 1, 6)
BID_PLAYERS = _move.group(MOST_CARDS + 1, 5)
MOVE_ROWS = _move.rows
MAX_MOVE_FEATURES = 9 + MAX_SEATS - 1


@compiled
def stake_of(payoffs: Floats) -> float:
    """The points between the best and worst results of a small bid: a scoring's own unit."""
    return max(float(payoffs[:3, :3].max() - payoffs[:3, :3].min()), 1.0)


@compiled
def describe_scoring(payoffs: Floats) -> Floats:
    """The shape of any scoring, whatever its size."""
    values = np.empty(SCORING_FEATURES, np.float32)
    values[0] = payoffs[2, 2] - payoffs[1, 1]  # a higher bid
    values[1] = payoffs[2, 1] - payoffs[2, 0]  # a trick toward a bid that is missed
    values[2] = payoffs[0, 2] - payoffs[0, 1]  # an overtrick
    values[3] = payoffs[0, 0] - payoffs[1, 1] + values[0]  # a bid of zero
    values[4] = payoffs[3, 3] - payoffs[2, 2] - values[0]  # how a higher bid's worth grows
    values[5] = payoffs[0, 3] - payoffs[0, 2] - values[2]  # and an overtrick's
    values *= 4 / stake_of(payoffs)
    return values


@inlined
def situation_of(state: Record) -> int:
    """A bid or the dealer's; or else a first, middle or last card, by the tricks needed."""
    if state.bidding:
        return int(state.to_act == state.dealer)
    turn = 0 if state.led == NONE else 1 + (state.acted == state.players - 1)
    return int(2 + 4 * turn + min(max(needs(state, state.to_act) + 1, 0), 3))


@inlined
def role_of(state: Record, move: int) -> int:
    """A bid; or else what a card does to the trick, for a seat on its bid or not."""
    if state.bidding:
        return 0
    hand = state.hands[state.to_act]
    live_above = (hand | unseen_by(state, state.to_act)) >> move + 1 << move + 1
    has_twin = ranks_in(hand & live_above & -live_above, move // 13) != 0
    return int(1 + 4 * _role(state, move) + 2 * (needs(state, state.to_act) == 0) + has_twin)


@inlined
def _bids_seen(state: Record) -> tuple[int, int]:
    """The total of the rivals' bids that a bidder knows, and how many it does not know."""
    if state.simultaneous:
        return 0, int(state.players - 1)
    return int(state.total_bid), int(state.players - 1 - state.acted)


@compiled_without_allocation
def describe_view(state: Record, rows: Ints) -> int:
    """Fill `rows` for the seat to act, and return how many there are."""
    seat = state.to_act
    hand, unseen = state.hands[seat], unseen_by(state, seat)
    left = state.tricks_left - 1
    still_to_act = state.players - 1 - state.acted
    trumps_out = 14 if state.trump == NONE else count(ranks_in(unseen, state.trump))
    rows[0] = _row(STAGE, state.bidding, state.players - 3, left)
    rows[1] = _row(TURN, state.bidding, state.acted, still_to_act)
    rows[2] = _row(TRUMPS_OUT, trumps_out, left)
    if state.bidding:
        total, unknown = _bids_seen(state)
        rows[3] = _row(UNCLAIMED, state.hand_size - total + 4, unknown, state.hook)
        found = 4
    else:
        wanted = 0
        for other in range(state.players):
            wanted += max(0, needs(state, other))
        rows[3] = _row(NEED, needs(state, seat) + 2, left)
        rows[4] = _row(OWN_BID, state.bids[seat])
        rows[5] = _row(TRICKS_WANTED, wanted - state.tricks_left + 5, left)
        found = 6
    if state.led != NONE:
        best_suit = state.best_card // 13
        ruffed = 2 if best_suit != state.led else int(best_suit == state.trump)
        higher = above(ranks_in(unseen, best_suit), state.best_card % 13)
        out, held = count(ranks_in(unseen, state.led)), count(ranks_in(hand, state.led))
        rows[6] = _row(TO_BEAT, ruffed, higher, still_to_act)
        rows[7] = _row(LED_SUIT, state.led == state.trump, out, held)
        found = 8
    found = _describe_house_rules(state, rows, found)
    return _describe_hand(state, rows, _describe_rivals(state, rows, found))


@inlined
def _describe_house_rules(state: Record, rows: Ints, found: int) -> int:
    if state.must_trump and state.trump != NONE:
        hand, short_suits = state.hands[state.to_act], 0
        for suit in range(4):
            short_suits += suit != state.trump and count(ranks_in(hand, suit)) < 2
        trumps = count(ranks_in(hand, state.trump))
        rows[found] = _row(MUST_TRUMP, situation_of(state), trumps, short_suits)
        found += 1
    if state.simultaneous:
        rows[found] = _row(SIMULTANEOUS, state.bidding, state.hand_size - 1, state.acted)
        found += 1
    return found


@inlined
def _describe_rivals(state: Record, rows: Ints, found: int) -> int:
    for places in range(1, state.players):
        rival = to_the_left(state, places)
        side = 3 if places == state.players - 1 else min(places - 1, 2)
        tricks_gone = state.hand_size - state.tricks_left
        stage = 0 if state.bidding else 1 + tricks_gone // 2
        bid = NONE if state.bidding and state.simultaneous else state.bids[rival]
        rows[found] = _row(RIVAL_BID, side, bid + 1, stage)
        found += 1
        if state.bidding:
            continue
        has_played = places >= state.players - state.acted
        standing = 2 if rival == state.best_seat else int(has_played)
        no_trump = is_void(state, rival, state.trump)
        rows[found] = _row(RIVAL_NEED, side, standing, needs(state, rival) + 1, no_trump)
        found += 1
        if state.led != NONE and not has_played and is_void(state, rival, state.led):
            rows[found] = _row(RIVAL_VOID, side, needs(state, rival) + 1, no_trump)
            found += 1
        if not no_trump and state.play_kinds[rival, state.trump] != NONE:
            out = ranks_in(unseen_by(state, state.to_act), state.trump)
            higher = above(out, state.last_ranks[rival, state.trump])
            play_kind = state.play_kinds[rival, state.trump]
            rows[found] = _row(RIVAL_TRUMP, play_kind, higher, needs(state, rival) > 0)
            found += 1
    return found


@inlined
def _describe_hand(state: Record, rows: Ints, found: int) -> int:
    seat = state.to_act
    for suit in range(4):
        own, out = ranks_in(state.hands[seat], suit), ranks_in(unseen_by(state, seat), suit)
        is_trump, length = suit == state.trump, count(own)
        rows[found] = _row(SUIT_LENGTH, is_trump, length, count(out))
        found += 1
        if not own:
            continue
        void_rivals = 0
        for rival in range(state.players):
            void_rivals += is_void(state, rival, suit)
        rows[found] = _row(SUIT_EXIT, is_trump, length - 1, below(out, lowest(own)), void_rivals)
        found += 1
        if length > 1:
            rows[found] = _row(SUIT_GUARD, is_trump, length - 2, below(out, lowest(own & own - 1)))
            found += 1
        for lower_held in range(length):
            higher = above(out, lowest(own))
            rows[found] = _row(HELD_CARD, is_trump, higher, length - 1 - lower_held, lower_held)
            found += 1
            own &= own - 1
    return found


@compiled_without_allocation
def describe_move(state: Record, move: int, rows: Ints) -> int:
    """Fill `rows` for one move of the seat to act, and return how many there are."""
    if state.bidding:
        return _describe_bid(state, move, rows)
    return _describe_contest(state, move, rows, _describe_card(state, move, rows))


@inlined
def _describe_bid(state: Record, bid: int, rows: Ints) -> int:
    hand = state.hands[state.to_act]
    trumps = 7 if state.trump == NONE else min(6, count(ranks_in(hand, state.trump)))
    aces_and_kings = 0
    for suit in range(4):
        aces_and_kings += above(ranks_in(hand, suit), 10)
    total, unknown = _bids_seen(state)
    rows[0] = _row(BID_SIZE, bid, state.hand_size - 1)
    rows[1] = _row(BID_BALANCE, total + bid - state.hand_size + 6, unknown, state.hook)
    rows[2] = _row(BID_TRUMPS, bid, trumps)
    rows[3] = _row(BID_ACES_AND_KINGS, bid, aces_and_kings)
    rows[4] = _row(BID_PLAYERS, bid, state.players - 3)
    return 5


@inlined
def _kind(state: Record, suit: int) -> int:
    """Whether playing `suit` leads, follows or does neither, and whether it is trump."""
    manner = 0 if state.led == NONE else 1 if suit == state.led else 2
    return int(2 * manner + (suit == state.trump))


@inlined
def _role(state: Record, card: int) -> int:
    return 2 * _kind(state, card // 13) + would_win(state, card)


@inlined
def _describe_card(state: Record, card: int, rows: Ints) -> int:
    seat, suit, rank = state.to_act, card // 13, card % 13
    own, out = ranks_in(state.hands[seat], suit), ranks_in(unseen_by(state, seat), suit)
    kind, role = _kind(state, suit), _role(state, card)
    need = needs(state, seat)
    still_to_act = state.players - 1 - state.acted

    may_ruff = will_discard = 0
    for rival in range(state.players):
        if is_void(state, rival, suit):
            would_ruff = state.must_trump or needs(state, rival) != 0
            if would_ruff and not is_void(state, rival, state.trump):
                may_ruff += 1
            else:
                will_discard += 1
    right_is_void = is_void(state, to_the_left(state, state.players - 1), suit)

    lower_held = own & (1 << rank) - 1
    gap = 1 + below(out, rank) - below(out, highest(lower_held)) if lower_held else 0
    lower_wins = (
        lower_held != 0
        and state.led != NONE
        and beats(13 * suit + highest(lower_held), state.best_card, state.trump)
    )
    rows[0] = _row(CARD_ROLE, role, still_to_act, need + 1)
    rows[1] = _row(CARD_HIGHER, role, above(out, rank), need + 1)
    rows[2] = _row(CARD_LOWER, role, below(out, rank), need + 1)
    rows[3] = _row(CARD_IN_SUIT, role, above(own, rank), below(own, rank))
    rows[4] = _row(CARD_SUIT_ENDS, kind, above(out, highest(own)), below(out, lowest(own)))
    rows[5] = _row(CARD_VOIDS, kind, may_ruff, will_discard, right_is_void)
    rows[6] = _row(CARD_STEP, role, lower_wins, gap)
    if not state.must_trump or state.trump == NONE:
        return 7
    rows[7] = _row(CARD_MUST_TRUMP, role, count(own) - 1, need + 1)
    return 8


@inlined
def _describe_contest(state: Record, card: int, rows: Ints, found: int) -> int:
    """What the rivals are likely to hold in the card's suit."""
    seat, suit, rank = state.to_act, card // 13, card % 13
    unseen = unseen_by(state, seat)
    out = ranks_in(unseen, suit)
    challengers = state.players - 1 - state.acted if would_win(state, card) else 0
    if challengers:
        # Square roots spread the rows over the small counts, where a little matters most.
        share = state.tricks_left / count_all(unseen)
        higher = ceil(3.5 * sqrt(above(out, rank) * share * challengers))
        lower = ceil(3 * sqrt(below(out, rank) * share))
        rows[found] = _row(CARD_THREAT, _kind(state, suit), higher, lower, needs(state, seat) == 0)
        found += 1
    for places in range(1, state.players):
        rival = to_the_left(state, places)
        if state.play_kinds[rival, suit] != NONE and not is_void(state, rival, suit):
            stake = 0 if places > challengers else 1 + (needs(state, rival) == 0)
            play_kind, last = (
                3 * state.play_kinds[rival, suit] + stake,
                state.last_ranks[rival, suit],
            )
            rows[found] = _row(
                CARD_RIVAL_PLAY, play_kind, above(out, last), below(out, last), last > rank
            )
            found += 1
    return found
