"""How Standard bids and plays. Each function reads only the hand of the seat it acts for."""

import numpy as np

from ...compiled import Floats, Record, above, below, compiled, count, inlined, lowest, ranks_in
from ...rules import laws
from ...rules.laws import NONE
from .table import needs, unseen_by, would_win


@compiled
def trick_chance(table: Record, seat: int, card: int) -> float:
    """Roughly how likely `card` is to take a trick, judged before the first lead."""
    hand, unseen = table.hands[seat], unseen_by(table, seat)
    size, others = table.hand_size, table.players - 1
    suit, rank = card // 13, card % 13
    unseen_count = 52 - size - (table.shown != 0)
    not_dealt = max(0.0, 1 - others * size / unseen_count)
    own = ranks_in(hand, suit)
    higher = above(ranks_in(unseen, suit), rank)
    guards, seniors = below(own, rank), above(own, rank)

    # Low cards of the suit can be thrown under higher ones, which makes those less of a threat.
    threats = higher / (1 + 0.6 * min(guards, 2))
    highest_left = (0.25 + 0.75 * not_dealt) ** threats if size > 1 else not_dealt**threats
    if suit == table.trump:
        ruffs = min(0.9, (0.85 + 0.45 * seniors) / table.players) if size > 1 else 0.0
        return float(highest_left + (1 - highest_left) * ruffs)

    survives = 1.0
    if table.trump != NONE:
        rounds_later = seniors + min(higher, guards)
        void = (1 - count(ranks_in(unseen, suit)) / unseen_count) ** size
        void = min(1.0, void * 2.5**rounds_later)
        has_trump = 1 - (1 - count(ranks_in(unseen, table.trump)) / unseen_count) ** size
        survives = (1 - void * has_trump * (0.75 if size > 1 else 1.0)) ** others
    leads = seat == laws.left_of(table.dealer, table.players)
    gets_led = 1.0 if leads else min(1.0, 0.1 + 0.15 * size)
    return float(highest_left * survives * gets_led)


@compiled
def trick_odds(table: Record, seat: int) -> Floats:
    """The chance of taking each number of tricks, treating the cards as independent."""
    odds = np.zeros(table.hand_size + 1)
    odds[0] = 1.0
    for card in range(52):
        if table.hands[seat] >> card & 1:
            chance = trick_chance(table, seat, card)
            for tricks in range(table.hand_size, 0, -1):
                odds[tricks] += chance * (odds[tricks - 1] - odds[tricks])
            odds[0] *= 1 - chance
    return odds


@compiled
def thumb_bid(table: Record, payoffs: Floats) -> int:
    """The legal bid with the best expected score."""
    seat = table.to_act
    odds = trick_odds(table, seat)
    barred = laws.barred_bid(table.hook, seat == table.dealer, table.hand_size, table.total_bid)
    best, best_points = 0, -np.inf
    for bid in range(table.hand_size + 1):
        points = 0.0
        for tricks in range(table.hand_size + 1):
            points += odds[tricks] * payoffs[bid, tricks]
        if bid != barred and points > best_points:
            best, best_points = bid, points
    return best


@compiled
def thumb_card(table: Record, payoffs: Floats) -> int:
    """Win cheaply while tricks are wanted, and otherwise duck with the highest card that loses."""
    seat = table.to_act
    bid, taken = table.bids[seat], table.taken[seat]
    more_pays = payoffs[bid, taken + 1] > payoffs[bid, taken]
    wants_trick = needs(table, seat) > 0 or more_pays
    allowed = laws.playable(table.hands[seat], table.led)
    best, best_merit = NONE, -np.inf
    for suit in range(4):
        ranks = ranks_in(allowed, suit)
        while ranks:
            card = 13 * suit + lowest(ranks)
            ranks &= ranks - 1
            merit = _merit(table, card, wants_trick)
            if merit > best_merit:
                best, best_merit = card, merit
    return best


@inlined
def _merit(table: Record, card: int, wants_trick: bool) -> float:
    suit, rank = card // 13, card % 13
    higher = above(ranks_in(unseen_by(table, table.to_act), suit), rank)
    strength = rank + (13.0 if suit == table.trump else 0.0)
    last = table.acted == table.players - 1
    if table.led == NONE:
        return strength / 100 - higher if wants_trick else -strength
    if not would_win(table, card):
        return -strength if wants_trick else 100 + strength
    if not wants_trick:
        # A trick that cannot be ducked may as well use up the most dangerous card.
        return strength if last else -strength
    will_do = last or higher == 0 or suit != table.led
    return 100 - strength if will_do else 50 + strength


@compiled
def thumb_move(table: Record, payoffs: Floats) -> int:
    return thumb_bid(table, payoffs) if table.bidding else thumb_card(table, payoffs)
