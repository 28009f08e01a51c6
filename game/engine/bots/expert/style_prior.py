"""What the last few rounds showed of each player's style. All of their cards were played."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...rules.laws import NONE
from ...rules.position import Phase, View
from ...rules.round import Round
from ..compiled.jit import Floats
from .config import REMEMBERED_ROUNDS
from .likelihood import STYLE_SHARES, StylePrior, evidence_in, hand_likelihoods, joint_likelihood
from .network import STYLE_COUNT

CHANGE_OF_STYLE = 0.02
"""The probability that those rounds are no guide, as when a computer takes over a seat."""
CERTAINTY = 0.8
"""How likely a shared style must be for the policy to play against that one."""


def style_prior_from(earlier: Sequence[Round], view: View, random_move_rate: float) -> StylePrior:
    likelihoods = np.ones((view.options.players, STYLE_COUNT))
    for finished in earlier[-REMEMBERED_ROUNDS:]:
        if finished.phase is not Phase.OVER or finished.options != view.options:
            raise ValueError("An earlier round must be a finished one of the same match.")
        if not finished.is_forehead:  # the rival model knows nothing of bidding blind
            likelihoods *= _likelihoods_in(finished, random_move_rate)
    likelihoods[view.seat] = 1
    likelihoods /= (likelihoods @ STYLE_SHARES)[:, None]
    likelihoods = (1 - CHANGE_OF_STYLE) * likelihoods + CHANGE_OF_STYLE
    by_table_style = np.empty(STYLE_COUNT)
    total = joint_likelihood(likelihoods, by_table_style)
    is_clear = by_table_style.max() > CERTAINTY * total
    return StylePrior(likelihoods, int(by_table_style.argmax()) if is_clear else NONE)


@lru_cache(maxsize=256)  # every choice of the next few rounds asks again
def _likelihoods_in(finished: Round, random_move_rate: float) -> Floats:
    """By seat, how likely its moves were in each style."""
    players = finished.options.players
    evidence = evidence_in(finished.view(0), StylePrior.uninformed(players), random_move_rate)
    likelihoods = np.empty((players, STYLE_COUNT))
    for seat in range(players):
        hand_likelihoods(evidence, seat, 0, likelihoods[seat])
    return likelihoods
