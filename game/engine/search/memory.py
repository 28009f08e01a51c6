"""What the last few rounds showed of each player's style. All of their cards were played."""

from collections.abc import Sequence

import numpy as np

from ..position import Phase, View
from ..round import Round
from .compiled import Floats, Record
from .evidence import STYLE_SHARES, evidence_in, fit_hand
from .network import STYLE_COUNT

REMEMBERED_ROUNDS = 4
CHANGE_OF_STYLE = 0.02
"""The chance that those rounds are no guide, as when a computer takes over a seat."""


def impression_from(
    earlier: Sequence[Round], view: View, rivals: Record, mind: Record, slack: float
) -> Floats:
    """By seat, how many times likelier the `earlier` rounds make each style."""
    fits = np.ones((view.options.players, STYLE_COUNT))
    in_one_round = np.empty(STYLE_COUNT)
    for finished in earlier[-REMEMBERED_ROUNDS:]:
        if finished.phase is not Phase.OVER or finished.options != view.options:
            raise ValueError("An earlier round must be a finished one of the same match.")
        evidence = evidence_in(finished.view(view.seat), rivals, mind, slack)
        for seat in range(view.options.players):
            fit_hand(evidence, seat, 0, in_one_round)
            fits[seat] *= in_one_round
    fits /= (fits @ STYLE_SHARES)[:, None]
    return (1 - CHANGE_OF_STYLE) * fits + CHANGE_OF_STYLE
