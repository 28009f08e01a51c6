"""What one search has learned from the hands that it has tried: a cache, and a regression.

A card's proposal weight is how many times likelier a rival's moves are with it in their hand.
"""

import numpy as np

from ..compiled.bits import list_cards
from ..compiled.jit import Floats, Record, compiled, inlined
from ..compiled.state import MAX_HAND
from .deals import STOCK
from .likelihood import STYLE_SHARES, Evidence, hand_likelihoods
from .network import STYLE_COUNT

CACHE_SIZE = 7907
"""A prime, so that a hand's slot depends on every card."""
TERMS = 52 + 1  # of the regression: each card, and a constant
RIDGE = np.diag([1.0] * 52 + [1e-6])
TEMPERING = 0.7
"""The weights are toned down, as a chain sticks on a good hand that they take for a bad one."""

HANDS_TRIED = np.dtype(
    [
        ("keys", np.int64, (CACHE_SIZE,)),
        ("likelihoods", np.float64, (CACHE_SIZE, STYLE_COUNT)),
        ("pairs", np.float64, (STOCK, TERMS, TERMS)),  # by seat: hands tried with both terms
        ("totals", np.float64, (STOCK, TERMS, 1)),  # and the log likelihoods of those with one
        ("terms", np.int64, (MAX_HAND + 1,)),
        ("proposal_weights", np.float64, (STOCK + 1, 52)),
    ]
)


@compiled
def cached_likelihoods(
    evidence: Evidence, tried: Record, seat: int, hand: int, likelihoods: Floats
) -> None:
    """As `hand_likelihoods`. Late in a round, the same few hands keep coming up."""
    key = hand * STOCK + seat
    slot = key % CACHE_SIZE
    if tried.keys[slot] != key:
        tried.keys[slot] = key
        hand_likelihoods(evidence, seat, hand, tried.likelihoods[slot])
        _add_to_regression(tried, seat, hand, tried.likelihoods[slot])
    for style in range(STYLE_COUNT):
        likelihoods[style] = tried.likelihoods[slot, style]


@inlined
def _add_to_regression(tried: Record, seat: int, hand: int, likelihoods: Floats) -> None:
    likelihood = 0.0
    for style in range(STYLE_COUNT):
        likelihood += STYLE_SHARES[style] * likelihoods[style]
    log_likelihood = np.log(likelihood)
    found = list_cards(hand, tried.terms) + 1
    tried.terms[found - 1] = TERMS - 1
    for term in tried.terms[:found]:
        tried.totals[seat, term, 0] += log_likelihood
        for other in tried.terms[:found]:
            tried.pairs[seat, term, other] += 1


def fit_proposal_weights(tried: Record, players: int) -> None:
    """A ridge regression of each rival's log likelihood on the cards in the hands tried so far."""
    effects = np.linalg.solve(tried["pairs"][:players] + RIDGE, tried["totals"][:players])
    tried["proposal_weights"] = 1
    tried["proposal_weights"][:players] = np.exp(TEMPERING * effects[:, :52, 0])
