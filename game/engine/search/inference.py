"""Imagine deals as often as they explain what the rivals have bid and played.

A few chains of deals each wander by exchanging cards, and keep an exchange by how well it fits the
evidence (Metropolis sampling). Weighing shuffled deals instead would leave very few standing.
"""

import numpy as np

from .compiled import Ints, Record, compiled
from .deals import STOCK, Random, hands_of, may_hold, random_below, slot_owners, uniform_deals
from .evidence import Evidence, draw_styles, fit_hand, fit_table
from .network import STYLE_COUNT

CHAINS = 8
SETTLING = 48
"""Exchanges tried on each chain before its first deal counts."""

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
        _start(evidence, self._chains, random)
        self._hands, self._styles = _wander(evidence, self._chains, CHAINS, SETTLING, random)

    def first(self, deals: int) -> tuple[Ints, Ints]:
        """Every seat's hand in each deal, and the style in which that seat plays it."""
        if (more := deals - len(self._hands)) > 0:
            hands, styles = _wander(
                self._evidence, self._chains, more, self._exchanges, self._random
            )
            self._hands = np.concatenate((self._hands, hands))
            self._styles = np.concatenate((self._styles, styles))
        return self._hands[:deals], self._styles[:deals]


@compiled
def _start(evidence: Evidence, chains: Record, random: Random) -> None:
    table = evidence.moments[-1]
    owners = slot_owners(table)
    deals = uniform_deals(table, owners, len(chains), random)
    hands = hands_of(owners, deals)
    for index, chain in enumerate(chains):
        for slot in range(len(owners)):
            chain.cards[slot] = deals[index, slot]
        for owner in range(STOCK + 1):
            chain.hands[owner] = hands[index, owner]
            fit_hand(evidence, owner, hands[index, owner], chain.fits[owner])


@compiled
def _wander(
    evidence: Evidence, chains: Record, wanted: int, exchanges: int, random: Random
) -> tuple[Ints, Ints]:
    """Take a deal from each chain in turn, after trying some `exchanges` on it."""
    table = evidence.moments[-1]
    owners = slot_owners(table)
    slots = np.zeros((STOCK + 1, 2), np.int64)
    for slot in range(len(owners) - 1, -1, -1):
        slots[owners[slot]] = slot, slots[owners[slot], 1] + 1
    held = len(owners) - slots[STOCK, 1]
    hands = np.empty((wanted, STOCK + 1), np.int64)
    styles = np.empty((wanted, table.players), np.int64)
    trials, odds = np.empty(1, CHAIN), np.empty(STYLE_COUNT)
    for deal in range(wanted):
        index = deal % len(chains)
        chain, trial = chains[index], trials[0]
        fit = fit_table(chain.fits, odds)
        for _ in range(exchanges if held else 0):
            one = owners[random_below(held, random)]
            other = owners[random_below(len(owners), random)]
            trials[0] = chain
            if one == other or not _exchange(table, slots, trial, one, other, random):
                continue
            for owner in (one, other):
                fit_hand(evidence, owner, trial.hands[owner], trial.fits[owner])
            trial_fit = fit_table(trial.fits, odds)
            if random.random() * fit < trial_fit:
                chains[index], fit = trial, trial_fit
        for owner in range(STOCK + 1):
            hands[deal, owner] = chain.hands[owner]
        draw_styles(chain.fits, odds, styles[deal], random)
    return hands, styles


@compiled
def _exchange(
    table: Record, slots: Ints, chain: Record, one: int, other: int, random: Random
) -> bool:
    """Swap a few cards between two owners, and return whether that changed anything.

    `slots` has each owner's first slot and number of slots.
    """
    before = chain.hands[one]
    for _ in range(1 + random_below(min(slots[one, 1], slots[other, 1]), random)):
        here = slots[one, 0] + random_below(slots[one, 1], random)
        there = slots[other, 0] + random_below(slots[other, 1], random)
        given, taken = chain.cards[here], chain.cards[there]
        if may_hold(table, one, taken) and may_hold(table, other, given):
            chain.cards[here], chain.cards[there] = taken, given
            chain.hands[one] ^= 1 << given | 1 << taken
            chain.hands[other] ^= 1 << given | 1 << taken
    return bool(chain.hands[one] != before)
