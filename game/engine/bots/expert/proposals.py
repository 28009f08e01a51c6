"""What one search has learned from the hands that it has tried: a cache, and a regression.

A card's proposal weight is how many times likelier a rival's moves are with it in their hand.
"""

import numpy as np

from ..compiled.bits import list_cards
from ..compiled.jit import Floats, Record, compiled, compiled_without_allocation, inlined
from ..compiled.state import MAX_HAND
from .deals import STOCK
from .likelihood import Evidence, hand_likelihoods
from .network import STYLE_COUNT

CACHE_SIZE = 7907
"""A prime, so that a hand's slot depends on every card."""
TERMS = 52 + 1  # of the regression: each card, and a constant
RIDGE = np.array([1.0] * 52 + [1e-6])
TEMPERING = 0.7
"""The weights are toned down, as a chain sticks on a good hand that they take for a bad one."""

HANDS_TRIED = np.dtype(
    [
        ("keys", np.int64, (CACHE_SIZE,)),
        ("likelihoods", np.float64, (CACHE_SIZE, STYLE_COUNT)),
        ("pairs", np.float64, (STOCK, TERMS, TERMS)),  # by seat: hands tried with both terms
        ("totals", np.float64, (STOCK, TERMS)),  # and the log likelihoods of those with one
        ("terms", np.int64, (MAX_HAND + 1,)),
        ("proposal_weights", np.float64, (STOCK + 1, TERMS)),
    ]
)


@compiled_without_allocation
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
    log_likelihood = np.log(likelihoods.sum())
    found = list_cards(hand, tried.terms) + 1
    tried.terms[found - 1] = TERMS - 1
    for term in tried.terms[:found]:
        tried.totals[seat, term] += log_likelihood
        for other in tried.terms[:found]:
            tried.pairs[seat, term, other] += 1


@compiled
def fit_proposal_weights(tried: Record) -> None:
    """A ridge regression of each rival's log likelihood on the cards in the hands tried so far."""
    equations, terms = np.empty((TERMS, TERMS + 1)), np.empty(TERMS, np.int64)
    for owner in range(STOCK + 1):
        size = 0
        for term in range(TERMS):
            tried.proposal_weights[owner, term] = 1
            if owner != STOCK and tried.pairs[owner, term, term]:
                terms[size] = term
                size += 1
        for row in range(size):
            for column in range(row, size):
                equations[row, column] = tried.pairs[owner, terms[row], terms[column]]
            equations[row, row] += RIDGE[terms[row]]
            equations[row, size] = tried.totals[owner, terms[row]]
        solve_symmetric(equations, size)
        for row in range(size):
            tried.proposal_weights[owner, terms[row]] = np.exp(TEMPERING * equations[row, size])


@compiled_without_allocation
def solve_symmetric(equations: Floats, size: int) -> None:
    """Gaussian elimination on a positive definite upper triangle, with the totals in column `size`.

    The solution takes their place. numba's own solver would need SciPy.
    """
    for pivot in range(size):
        for row in range(pivot + 1, size):
            factor = equations[pivot, row] / equations[pivot, pivot]
            target, source = equations[row, row : size + 1], equations[pivot, row : size + 1]
            for column in range(len(target)):
                target[column] -= factor * source[column]
    for row in range(size - 1, -1, -1):
        for column in range(row + 1, size):
            equations[row, size] -= equations[row, column] * equations[column, size]
        equations[row, size] /= equations[row, row]
