"""How well an imagined hand explains a rival's bids and cards, and what style they play in."""

from typing import NamedTuple

import numpy as np

from ..position import View
from .compiled import Floats, Ints, Record, compiled, count, inlined, ranks_in
from .deals import Random
from .network import STYLE_COUNT, study, weigh
from .table import TABLE, apply, history_of, opening_of, place_of

STYLE_SHARES = np.array([0.2, 0.2, 0.2, 0.15, 0.05, 0.2])
"""The chance of each of the rival model's styles, before any move is seen."""
LONER = 0.3
"""The chance that a rival's style is drawn apart from the rest of the table's."""


class Evidence(NamedTuple):
    rivals: Record
    mind: Record
    moments: Record
    """The table before each move of `history`, and after the last."""
    history: Ints
    slack: float
    """The share of a rival's moves that may be pure whim, and so prove nothing."""
    impression: Floats
    """By seat, how well each style fitted before this round."""


def evidence_in(view: View, rivals: Record, mind: Record, slack: float) -> Evidence:
    history = history_of(view)
    moments = np.zeros(len(history) + 1, TABLE)
    moments[0] = opening_of(view)
    _fill_moments(moments, history)
    impression = np.ones((view.options.players, STYLE_COUNT))
    return Evidence(rivals, mind, moments, history, slack, impression)


@compiled
def _fill_moments(moments: Record, history: Ints) -> None:
    for ply in range(len(history)):
        moments[ply + 1] = moments[ply]
        apply(moments[ply + 1], history[ply])


@compiled
def fit_hand(evidence: Evidence, seat: int, hand: int, fits: Floats) -> None:
    """Fill `fits` with how likely a seat's moves are in each style, if it has `hand` left."""
    rivals, mind, moments, history, slack, impression = evidence
    for style in range(STYLE_COUNT):
        fits[style] = impression[seat, style]
    for ply in range(len(history) - 1, -1, -1):
        moment, move = moments[ply], history[ply]
        if moment.to_act != seat:
            continue
        if not moment.bidding:
            hand |= 1 << move
        moment.hands[seat] = hand
        found = study(rivals, mind, moment)
        place = place_of(move, mind.moves, found)
        equals = 1 if moment.bidding else _equals(hand, mind.moves, place, found)
        for style in range(STYLE_COUNT):
            weigh(rivals, mind, style, 1.0)
            fits[style] *= ((1 - slack) * mind.odds[place] + slack / found) / equals


@inlined
def _equals(hand: int, moves: Ints, place: int, found: int) -> int:
    """How many cards of `hand` one distinct move stands for."""
    if place + 1 < found:
        hand &= (1 << moves[place + 1]) - 1
    return count(ranks_in(hand, moves[place] // 13) >> moves[place] % 13)


@compiled
def fit_table(fits: Floats, odds: Floats) -> float:
    """How likely everyone's moves are. `odds` gets the part of that from each common style."""
    for style in range(STYLE_COUNT):
        odds[style] = STYLE_SHARES[style]
    for seat in range(len(fits)):
        alone = 0.0
        for style in range(STYLE_COUNT):
            alone += LONER * STYLE_SHARES[style] * fits[seat, style]
        for style in range(STYLE_COUNT):
            odds[style] *= alone + (1 - LONER) * fits[seat, style]
    return float(odds.sum())


@compiled
def draw_styles(fits: Floats, odds: Floats, styles: Ints, random: Random) -> None:
    """Give each seat a style, as likely as its moves make it."""
    fit_table(fits, odds)
    common = _draw(odds, random)
    for seat in range(len(styles)):
        for style in range(STYLE_COUNT):
            share = LONER * STYLE_SHARES[style] + (1 - LONER) * (style == common)
            odds[style] = share * fits[seat, style]
        styles[seat] = _draw(odds, random)


@inlined
def _draw(odds: Floats, random: Random) -> int:
    luck = random.random() * odds.sum()
    for place in range(len(odds) - 1):
        luck -= odds[place]
        if luck < 0:
            return place
    return len(odds) - 1
