"""What one search has learned from the hands that it has tried: their fits, and a summary.

A hunch is how many times better a rival's moves are explained by a hand with one card in it.
"""

import numpy as np

from ...compiled import Floats, Record, compiled, inlined, list_cards
from .deals import STOCK
from .evidence import STYLE_SHARES, Evidence, fit_hand
from .network import STYLE_COUNT
from .table import MAX_HAND

SLOTS = 7907
"""For remembered fits. A prime, so that a hand's slot depends on every card."""
TERMS = 52 + 1  # of the regression: each card, and a constant
RIDGE = np.diag([1.0] * 52 + [1e-6])
BOLDNESS = 0.7
"""Hunches are toned down, as a chain sticks on a good hand that they think a bad one."""

NOTES = np.dtype(
    [
        ("keys", np.int64, (SLOTS, 2)),
        ("fits", np.float64, (SLOTS, STYLE_COUNT)),
        ("pairs", np.float64, (STOCK, TERMS, TERMS)),  # by seat: hands tried with both terms
        ("totals", np.float64, (STOCK, TERMS, 1)),  # and the log fits of those with one
        ("terms", np.int64, (MAX_HAND + 1,)),
        ("hunches", np.float64, (STOCK + 1, 52)),
    ]
)


@compiled
def recall_fit(
    evidence: Evidence, notes: Record, seat: int, hand: int, known: int, fits: Floats
) -> None:
    """As `fit_hand`, but remembered: late in a round, the same few hands keep coming up."""
    key = hand * STOCK + seat
    slot = (key + known) % SLOTS
    if notes.keys[slot, 0] != key or notes.keys[slot, 1] != known:
        notes.keys[slot, 0], notes.keys[slot, 1] = key, known
        fit_hand(evidence, seat, hand, known, notes.fits[slot])
        _tally(notes, seat, hand, notes.fits[slot])
    for style in range(STYLE_COUNT):
        fits[style] = notes.fits[slot, style]


@inlined
def _tally(notes: Record, seat: int, hand: int, fits: Floats) -> None:
    fit = 0.0
    for style in range(STYLE_COUNT):
        fit += STYLE_SHARES[style] * fits[style]
    log_fit = np.log(fit)
    found = list_cards(hand, notes.terms) + 1
    notes.terms[found - 1] = TERMS - 1
    for term in notes.terms[:found]:
        notes.totals[seat, term, 0] += log_fit
        for other in notes.terms[:found]:
            notes.pairs[seat, term, other] += 1


def revise_hunches(notes: Record, players: int) -> None:
    """A ridge regression of each rival's log fit on the cards in the hands tried so far."""
    effects = np.linalg.solve(notes["pairs"][:players] + RIDGE, notes["totals"][:players])
    notes["hunches"] = 1
    notes["hunches"][:players] = np.exp(BOLDNESS * effects[:, :52, 0])
