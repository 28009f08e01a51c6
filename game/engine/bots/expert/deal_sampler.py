"""Sample deals from their posterior, given what the rivals have bid and played.

A few Metropolis chains each propose to exchange cards, and accept by the likelihood of the
evidence. Importance weights on shuffled deals would leave very few that count.

Asking the rival model is the slow part. So cheap proposal weights shape each exchange first, and
the model then corrects for them (delayed acceptance). Poor weights waste time, but bias nothing.
"""

import numpy as np

from ..compiled.jit import Floats, Ints, Record, compiled, compiled_without_allocation, new_record
from ..compiled.state import to_the_left
from .deals import STOCK, Random, hands_of, may_hold, random_below, slot_owners, uniform_deals
from .likelihood import Evidence, hand_likelihoods
from .network import STYLE_COUNT, sample_index
from .proposals import HANDS_TRIED, cached_likelihoods, fit_proposal_weights

CHAINS = 8
BURN_IN = (16, 16, 16)
"""Proposals on each chain before its first deal counts. Each stage improves the weights."""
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


class DealSampler:
    """An endless supply of likely deals for the seat to act."""

    def __init__(self, evidence: Evidence, proposals: int, random: Random) -> None:
        self._evidence, self._proposals, self._random = evidence, proposals, random
        self._chains = np.zeros(CHAINS, CHAIN)
        self._tried = new_record(HANDS_TRIED)
        _start_chains(evidence, self._chains, random)
        for stage in BURN_IN:
            self._hands, self._styles = self._sample(CHAINS, stage)

    def first(self, deals: int) -> tuple[Ints, Ints]:
        """Every seat's hand in each deal, and the style in which that seat plays it."""
        if (more := deals - len(self._hands)) > 0:
            hands, styles = self._sample(more, self._proposals)
            self._hands = np.concatenate((self._hands, hands))
            self._styles = np.concatenate((self._styles, styles))
        return self._hands[:deals], self._styles[:deals]

    def _sample(self, deals: int, proposals: int) -> tuple[Ints, Ints]:
        return _run_chains(
            self._evidence, self._tried, self._chains, deals, proposals, self._random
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
    evidence: Evidence, tried: Record, chains: Record, wanted: int, proposals: int, random: Random
) -> tuple[Ints, Ints]:
    """Take a deal from each chain in turn, after making some `proposals` on it."""
    fit_proposal_weights(tried)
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
            ratio = _propose(state, tried.proposal_weights, slots, trial, one, other, random)
            if trial.hands[one] == chain.hands[one]:
                continue
            for seat in range(state.players):
                if seat in (one, other):
                    hand = trial.hands[seat]
                    cached_likelihoods(evidence, tried, seat, hand, trial.likelihoods[seat])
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
def _propose(
    state: Record, weights: Floats, slots: Ints, chain: Record, one: int, other: int, random: Random
) -> float:
    """Swap cards between two owners, and return how many times likelier `weights` make that.

    `slots` has each owner's first slot and number of slots.
    """
    swaps, ratio = SWAPS * min(slots[one, 1], slots[other, 1]), 1.0
    # With equal weights, a fixed number of swaps could never reach half of the deals.
    for _ in range(random_below(swaps, random) + (swaps + 1) // 2):
        here = slots[one, 0] + random_below(slots[one, 1], random)
        there = slots[other, 0] + random_below(slots[other, 1], random)
        given, taken = chain.cards[here], chain.cards[there]
        if not (may_hold(state, one, taken) and may_hold(state, other, given)):
            continue
        before = weights[one, given] * weights[other, taken]
        after = weights[one, taken] * weights[other, given]
        if random.random() * before < after:
            ratio *= after / before
            chain.cards[here], chain.cards[there] = taken, given
            chain.hands[one] ^= 1 << given | 1 << taken
            chain.hands[other] ^= 1 << given | 1 << taken
    return ratio
