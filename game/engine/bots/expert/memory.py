"""What the last few rounds showed of each player's style. All of their cards were played."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...compiled import Floats
from ...rules.laws import NONE
from ...rules.position import Phase, View
from ...rules.round import Round
from .evidence import STYLE_SHARES, Impression, evidence_in, fit_hand, fit_table
from .network import PEEKERS, STYLE_COUNT
from .table import stock_of

REMEMBERED_ROUNDS = 4
CHANGE_OF_STYLE = 0.02
"""The chance that those rounds are no guide, as when a computer takes over a seat."""
PEEKING_ODDS = 0.002
"""That the rivals know the stock, before any move is seen."""
CERTAINTY = 0.8
"""How likely a common style must be for the policy to play against that one."""


def impression_from(earlier: Sequence[Round], view: View, slack: float) -> Impression:
    fits = np.ones((view.options.players, STYLE_COUNT + 1))
    for finished in earlier[-REMEMBERED_ROUNDS:]:
        if finished.phase is not Phase.OVER or finished.options != view.options:
            raise ValueError("An earlier round must be a finished one of the same match.")
        fits *= _fits_in(finished, slack)
    fits[view.seat] = 1
    fits /= (fits[:, :STYLE_COUNT] @ STYLE_SHARES)[:, None]
    honest = (1 - CHANGE_OF_STYLE) * fits[:, :STYLE_COUNT] + CHANGE_OF_STYLE
    odds = np.empty(STYLE_COUNT)
    honest_fit = fit_table(honest, odds)
    if PEEKING_ODDS * fits[:, PEEKERS].prod() > honest_fit:
        return Impression.blank(view.options.players, PEEKERS)
    return Impression(honest, int(odds.argmax()) if odds.max() > CERTAINTY * honest_fit else NONE)


@lru_cache(maxsize=256)  # every choice of the next few rounds asks again
def _fits_in(finished: Round, slack: float) -> Floats:
    """By seat, how likely its moves were in each style, and lastly for a peeker."""
    view, players = finished.view(0), finished.options.players
    honest, peeking = (
        evidence_in(view, Impression.blank(players, company), slack) for company in (NONE, PEEKERS)
    )
    stock, fits = stock_of(peeking.moments[-1]), np.empty((2, players, STYLE_COUNT))
    for seat in range(players):
        fit_hand(honest, seat, 0, 0, fits[0, seat])
        fit_hand(peeking, seat, 0, stock, fits[1, seat])
    return np.column_stack((fits[0], fits[1] @ STYLE_SHARES))
