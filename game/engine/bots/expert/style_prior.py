"""What the last few rounds showed of each player's style. All of their cards were played."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...rules.position import Phase, View
from ...rules.round import Round
from ..compiled.jit import Floats
from .config import REMEMBERED_ROUNDS
from .likelihood import evidence_in, hand_likelihoods
from .network import STYLE_COUNT, UNKNOWN_STYLE

STYLE_SHARES = np.array([0.2, 0.2, 0.2, 0.15, 0.05, 0.2])
"""The probability of each of the rival model's styles, before any move is seen."""
CHANGE_OF_STYLE = 0.02
"""A style that is less likely than this is dropped, which saves weighing it at every move.

As much is added to the unknown style, in case those rounds are no guide.
"""


def style_prior_from(earlier: Sequence[Round], view: View, random_move_rate: float) -> Floats:
    """By seat, the probability of each style."""
    prior = np.tile(STYLE_SHARES, (view.options.players, 1))
    for finished in earlier[-REMEMBERED_ROUNDS:]:
        if finished.phase is not Phase.OVER or finished.options != view.options:
            raise ValueError("An earlier round must be a finished one of the same match.")
        if not finished.is_forehead:  # the rival model knows nothing of bidding blind
            prior *= _likelihoods_in(finished, random_move_rate)
    prior /= prior.sum(axis=1, keepdims=True)
    prior[prior < CHANGE_OF_STYLE] = 0
    prior[:, UNKNOWN_STYLE] += CHANGE_OF_STYLE
    prior /= prior.sum(axis=1, keepdims=True)
    return prior


@lru_cache(maxsize=256)  # every choice of the next few rounds asks again
def _likelihoods_in(finished: Round, random_move_rate: float) -> Floats:
    """By seat, how likely its moves were in each style."""
    likelihoods = np.ones((finished.options.players, STYLE_COUNT))
    evidence = evidence_in(finished.view(0), likelihoods.copy(), random_move_rate)
    for seat, own in enumerate(likelihoods):
        hand_likelihoods(evidence, seat, 0, own)
    return likelihoods
