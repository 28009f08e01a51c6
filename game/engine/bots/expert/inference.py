"""Imagine deals as often as they explain what the rivals have bid and played.

A few chains of deals each wander by exchanging cards, and keep an exchange by how well it fits the
evidence (Metropolis sampling). Weighing shuffled deals instead would leave very few standing.

Asking the rival model is the slow part. So cheap hunches shape each exchange first, and the model
then corrects for them (delayed acceptance). A poor hunch wastes time, but biases nothing.
"""

import numpy as np

from ...compiled import Floats, Ints, Record, blank, compiled
from ...rules.laws import left_of
from .deals import STOCK, Random, hands_of, may_hold, random_below, slot_owners, uniform_deals
from .evidence import Evidence, draw_styles, fit_hand, fit_table
from .hunches import NOTES, recall_fit, revise_hunches
from .network import STYLE_COUNT

CHAINS = 8
SETTLING = (16, 16, 16)
"""Exchanges tried on each chain before its first deal counts. Each stage improves the hunches."""
SWAPS = 6
"""Tried in one exchange, for each card of the smaller side."""
STOCK_WEIGHT = 4
"""An exchange with the stock changes one hand only, so it is cheaper and more often kept."""

CHAIN = np.dtype(
    [
        ("hands", np.int64, (STOCK + 1,)),
        ("fits", np.float64, (STOCK + 1, STYLE_COUNT)),  # of each owner's moves, in each style
        ("cards", np.int8, (52,)),  # by slot
    ],
    align=True,
)


class Imagination:
    """An endless supply of likely deals for the seat to act."""

    def __init__(self, evidence: Evidence, exchanges: int, random: Random) -> None:
        self._evidence, self._exchanges, self._random = evidence, exchanges, random
        self._chains = np.zeros(CHAINS, CHAIN)
        self._notes = blank(NOTES)
        _start(evidence, self._chains, random)
        for stage in SETTLING:
            self._hands, self._styles = self._draw(CHAINS, stage)

    def first(self, deals: int) -> tuple[Ints, Ints]:
        """Every seat's hand in each deal, and the style in which that seat plays it."""
        if (more := deals - len(self._hands)) > 0:
            hands, styles = self._draw(more, self._exchanges)
            self._hands = np.concatenate((self._hands, hands))
            self._styles = np.concatenate((self._styles, styles))
        return self._hands[:deals], self._styles[:deals]

    def _draw(self, deals: int, exchanges: int) -> tuple[Ints, Ints]:
        revise_hunches(self._notes, self._evidence.moments[-1]["players"])
        return _wander(self._evidence, self._notes, self._chains, deals, exchanges, self._random)


@compiled
def _start(evidence: Evidence, chains: Record, random: Random) -> None:
    table = evidence.moments[-1]
    owners = slot_owners(table)
    deals = uniform_deals(table, owners, len(chains), random)
    hands = hands_of(owners, deals)
    for index, chain in enumerate(chains):
        for slot in range(len(owners)):
            chain.cards[slot] = deals[index, slot]
        known = hands[index, STOCK] & evidence.stock_mask
        for owner in range(STOCK + 1):
            chain.hands[owner] = hands[index, owner]
            for style in range(STYLE_COUNT):
                chain.fits[owner, style] = 1
            if owner < table.players and owner != table.to_act:
                fit_hand(evidence, owner, hands[index, owner], known, chain.fits[owner])


@compiled
def _wander(
    evidence: Evidence, notes: Record, chains: Record, wanted: int, exchanges: int, random: Random
) -> tuple[Ints, Ints]:
    """Take a deal from each chain in turn, after trying some `exchanges` on it."""
    table = evidence.moments[-1]
    owners = slot_owners(table)
    slots = np.zeros((STOCK + 1, 2), np.int64)
    for slot in range(len(owners) - 1, -1, -1):
        slots[owners[slot]] = slot, slots[owners[slot], 1] + 1
    rivals, stock = table.players - 1, slots[STOCK, 1]
    stock_share = STOCK_WEIGHT * stock / (len(owners) + (STOCK_WEIGHT - 1) * stock)
    hands = np.empty((wanted, STOCK + 1), np.int64)
    styles = np.empty((wanted, table.players), np.int64)
    trials, odds = np.empty(1, CHAIN), np.empty(STYLE_COUNT)
    for deal in range(wanted):
        index = deal % len(chains)
        chain, trial = chains[index], trials[0]
        fit = fit_table(chain.fits, odds)
        for turn in range(exchanges):
            places = 1 + (deal // len(chains) * exchanges + turn) % rivals
            one, other = left_of(table.to_act, table.players, places), STOCK
            if random.random() >= stock_share:
                places = 1 + (places + random_below(rivals - 1, random)) % rivals
                other = left_of(table.to_act, table.players, places)
            trials[0] = chain
            hunch = _exchange(table, notes.hunches, slots, trial, one, other, random)
            if trial.hands[one] == chain.hands[one]:
                continue
            known = trial.hands[STOCK] & evidence.stock_mask
            is_news = known != chain.hands[STOCK] & evidence.stock_mask
            for seat in range(table.players):
                if seat in (one, other) or (is_news and seat != table.to_act):
                    recall_fit(evidence, notes, seat, trial.hands[seat], known, trial.fits[seat])
            trial_fit = fit_table(trial.fits, odds)
            if random.random() * fit * hunch < trial_fit:
                chains[index], fit = trial, trial_fit
        for owner in range(STOCK + 1):
            hands[deal, owner] = chain.hands[owner]
        draw_styles(chain.fits, odds, styles[deal], random)
    return hands, styles


@compiled
def _exchange(
    table: Record, hunches: Floats, slots: Ints, chain: Record, one: int, other: int, random: Random
) -> float:
    """Swap cards between two owners, and return how many times likelier the hunches find that.

    `slots` has each owner's first slot and number of slots.
    """
    swaps, gain = SWAPS * min(slots[one, 1], slots[other, 1]), 1.0
    # With no hunch against any swap, a fixed number of them could never reach half of the deals.
    for _ in range(random_below(swaps, random) + (swaps + 1) // 2):
        here = slots[one, 0] + random_below(slots[one, 1], random)
        there = slots[other, 0] + random_below(slots[other, 1], random)
        given, taken = chain.cards[here], chain.cards[there]
        if not (may_hold(table, one, taken) and may_hold(table, other, given)):
            continue
        before = hunches[one, given] * hunches[other, taken]
        after = hunches[one, taken] * hunches[other, given]
        if random.random() * before < after:
            gain *= after / before
            chain.cards[here], chain.cards[there] = taken, given
            chain.hands[one] ^= 1 << given | 1 << taken
            chain.hands[other] ^= 1 << given | 1 << taken
    return gain
