"""Sample deals from their posterior, given what the rivals have bid and played.

A few Metropolis chains each propose to exchange cards, and accept by the likelihood of the
evidence. Importance weights on shuffled deals would leave very few that count.
"""

import numpy as np

from ..compiled.jit import Floats, Ints, Record, compiled, compiled_without_allocation, new_record
from ..compiled.state import to_the_left
from .deals import STOCK, Random, hands_of, may_hold, random_below, slot_owners, uniform_deals
from .likelihood import Evidence, hand_likelihoods
from .network import STYLE_COUNT, sample_index

CHAINS = 8
BURN_IN = 48
"""Proposals on each chain before its first deal counts."""
SWAPS = 6
"""Tried in one proposal, for each card of the smaller side."""
STOCK_WEIGHT = 4
"""An exchange with the stock changes one hand only, so it is cheaper and more often accepted."""

CHAIN = np.dtype(
    [
        ("hands", np.int64, (STOCK + 1,)),
        ("likelihoods", np.float64, (STOCK + 1, STYLE_COUNT)),  # of each owner's moves, by style
        ("cards", np.int8, (52,)),  # by slot
    ],
    align=True,
)
CACHE_SIZE = 7907
"""A prime, so that a hand's slot depends on every card."""
CACHE = np.dtype(
    [("keys", np.int64, (CACHE_SIZE,)), ("likelihoods", np.float64, (CACHE_SIZE, STYLE_COUNT))]
)


class DealSampler:
    """An endless supply of likely deals for the seat to act."""

    def __init__(self, evidence: Evidence, proposals: int, random: Random) -> None:
        self._evidence, self._proposals, self._random = evidence, proposals, random
        self._chains = np.zeros(CHAINS, CHAIN)
        self._cache = new_record(CACHE)
        _start_chains(evidence, self._chains, random)
        self._hands, self._styles = self._sample(CHAINS, BURN_IN)

    def first(self, deals: int) -> tuple[Ints, Ints]:
        """Every seat's hand in each deal, and the style in which that seat plays it."""
        if (more := deals - len(self._hands)) > 0:
            hands, styles = self._sample(more, self._proposals)
            self._hands = np.concatenate((self._hands, hands))
            self._styles = np.concatenate((self._styles, styles))
        return self._hands[:deals], self._styles[:deals]

    def _sample(self, deals: int, proposals: int) -> tuple[Ints, Ints]:
        return _run_chains(
            self._evidence, self._cache, self._chains, deals, proposals, self._random
        )


@compiled
def _start_chains(evidence: Evidence, chains: Record, random: Random) -> None:
    state = evidence.states[-1]
    owners = slot_owners(state)
    deals = uniform_deals(state, owners, len(chains), random)
    hands = hands_of(owners, deals)
    for index, chain in enumerate(chains):
        for slot in range(len(owners)):
            chain.cards[slot] = deals[index, slot]
        for owner in range(STOCK + 1):
            chain.hands[owner] = hands[index, owner]
            for style in range(STYLE_COUNT):
                chain.likelihoods[owner, style] = 1
            if owner < state.players and owner != state.to_act:
                hand_likelihoods(evidence, owner, hands[index, owner], chain.likelihoods[owner])


@compiled
def _run_chains(
    evidence: Evidence, cache: Record, chains: Record, wanted: int, proposals: int, random: Random
) -> tuple[Ints, Ints]:
    """Take a deal from each chain in turn, after making some `proposals` on it."""
    state = evidence.states[-1]
    owners = slot_owners(state)
    slots = np.zeros((STOCK + 1, 2), np.int64)
    for slot in range(len(owners) - 1, -1, -1):
        slots[owners[slot]] = slot, slots[owners[slot], 1] + 1
    rivals, stock = state.players - 1, slots[STOCK, 1]
    stock_share = STOCK_WEIGHT * stock / (len(owners) + (STOCK_WEIGHT - 1) * stock)
    hands = np.empty((wanted, STOCK + 1), np.int64)
    styles = np.empty((wanted, state.players), np.int64)
    trials = np.empty(1, CHAIN)
    for deal in range(wanted):
        index = deal % len(chains)
        chain, trial = chains[index], trials[0]
        for step in range(proposals):
            places = 1 + (deal // len(chains) * proposals + step) % rivals
            one, other = to_the_left(state, places), STOCK
            if random.random() >= stock_share:
                places = 1 + (places + random_below(rivals - 1, random)) % rivals
                other = to_the_left(state, places)
            trials[0] = chain
            _exchange(state, slots, trial, one, other, random)
            if trial.hands[one] == chain.hands[one]:
                continue
            ratio = 1.0
            for seat in range(state.players):
                if seat in (one, other):
                    hand = trial.hands[seat]
                    _cached_likelihoods(evidence, cache, seat, hand, trial.likelihoods[seat])
                    ratio *= chain.likelihoods[seat].sum() / trial.likelihoods[seat].sum()
            if random.random() * ratio < 1:
                chains[index] = trial
        for owner in range(STOCK + 1):
            hands[deal, owner] = chain.hands[owner]
        for seat in range(state.players):
            by_style = chain.likelihoods[seat]
            styles[deal, seat] = sample_index(
                by_style, STYLE_COUNT, by_style.sum() * random.random()
            )
    return hands, styles


@compiled_without_allocation
def _exchange(
    state: Record, slots: Ints, chain: Record, one: int, other: int, random: Random
) -> None:
    """Swap cards at random between two owners. `slots` has each one's first slot and how many."""
    swaps = SWAPS * min(slots[one, 1], slots[other, 1])
    # A fixed number of swaps could never reach half of the deals.
    for _ in range(random_below(swaps, random) + (swaps + 1) // 2):
        here = slots[one, 0] + random_below(slots[one, 1], random)
        there = slots[other, 0] + random_below(slots[other, 1], random)
        given, taken = chain.cards[here], chain.cards[there]
        if may_hold(state, one, taken) and may_hold(state, other, given):
            chain.cards[here], chain.cards[there] = taken, given
            chain.hands[one] ^= 1 << given | 1 << taken
            chain.hands[other] ^= 1 << given | 1 << taken


@compiled_without_allocation
def _cached_likelihoods(
    evidence: Evidence, cache: Record, seat: int, hand: int, likelihoods: Floats
) -> None:
    """As `hand_likelihoods`. Late in a round, the same few hands keep coming up."""
    key = hand * STOCK + seat
    slot = key % CACHE_SIZE
    if cache.keys[slot] != key:
        cache.keys[slot] = key
        hand_likelihoods(evidence, seat, hand, cache.likelihoods[slot])
    for style in range(STYLE_COUNT):
        likelihoods[style] = cache.likelihoods[slot, style]
