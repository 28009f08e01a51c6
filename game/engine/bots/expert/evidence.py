"""How well an imagined hand explains a rival's bids and cards, and what style they play in."""

from typing import NamedTuple

import numpy as np

from ...compiled import WHOLE_DECK, Floats, Ints, Record, blank, compiled, count
from ...rules.laws import NONE
from ...rules.position import View
from .deals import Random
from .network import PEEKERS, RIVALS, STYLE_COUNT, attune, load_weights, pick, study_knowing, weigh
from .table import TABLE, apply, equals_of, history_of, opening_of, payoffs_of, place_of

STYLE_SHARES = np.array([0.2, 0.2, 0.2, 0.15, 0.05, 0.2])
"""The chance of each of the rival model's styles, before any move is seen."""
LONER = 0.3
"""The chance that a rival's style is drawn apart from the rest of the table's."""


class Impression(NamedTuple):
    """What was thought of the players before this round."""

    fits: Floats
    """By seat, how many times likelier each style has become."""
    company: int
    """The style that the rivals seem to share, or `PEEKERS`, or `NONE`."""

    @classmethod
    def blank(cls, players: int, company: int = NONE) -> "Impression":
        return cls(np.ones((players, STYLE_COUNT)), company)


class Evidence(NamedTuple):
    rivals: Record
    mind: Record
    moments: Record
    """The table before each move of `history`, and after the last."""
    history: Ints
    slack: float
    """The share of a rival's moves that may be pure whim, and so prove nothing."""
    earlier_fits: Floats
    stock_mask: int
    """Which cards of the stock the rivals are taken to know: all or none."""


def evidence_in(view: View, impression: Impression, slack: float) -> Evidence:
    peeking, networks, mind = impression.company == PEEKERS, load_weights(), blank(RIVALS.mind)
    rivals = networks.peekers if peeking else networks.rivals
    attune(rivals, mind, payoffs_of(view.options.scheme))
    history = history_of(view)
    moments = np.zeros(len(history) + 1, TABLE)
    moments[0] = opening_of(view)
    _fill_moments(moments, history)
    return Evidence(rivals, mind, moments, history, slack, impression.fits, WHOLE_DECK * peeking)


@compiled
def _fill_moments(moments: Record, history: Ints) -> None:
    for ply in range(len(history)):
        moments[ply + 1] = moments[ply]
        apply(moments[ply + 1], history[ply])


@compiled
def fit_hand(evidence: Evidence, seat: int, hand: int, known: int, fits: Floats) -> None:
    """Fill `fits` with how likely a seat's moves are in each style.

    That is if it has `hand` left, and the cards `known` to it are out of play.
    """
    rivals, mind, moments, history, slack, earlier_fits, _ = evidence
    for style in range(STYLE_COUNT):
        fits[style] = earlier_fits[seat, style]
    for ply in range(len(history) - 1, -1, -1):
        moment, move = moments[ply], history[ply]
        if moment.to_act != seat:
            continue
        if not moment.bidding:
            hand |= 1 << move
        moment.hands[seat] = hand
        found = study_knowing(known, rivals, mind, moment)
        place = place_of(move, mind.moves, found)
        equals = 1 if moment.bidding else count(equals_of(hand, mind.moves, place, found))
        for style in range(STYLE_COUNT):
            weigh(rivals, mind, style, 1.0)
            fits[style] *= ((1 - slack) * mind.odds[place] + slack / found) / equals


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
    common = pick(odds, STYLE_COUNT, fit_table(fits, odds) * random.random())
    for seat in range(len(styles)):
        for style in range(STYLE_COUNT):
            share = LONER * STYLE_SHARES[style] + (1 - LONER) * (style == common)
            odds[style] = share * fits[seat, style]
        styles[seat] = pick(odds, STYLE_COUNT, odds.sum() * random.random())
