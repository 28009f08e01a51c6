"""How likely a rival's bids and cards are, given a hand and a style of play."""

from typing import NamedTuple

import numpy as np

from ...rules.laws import NONE
from ...rules.position import View
from ..compiled.bits import count
from ..compiled.jit import Floats, Ints, Record, compiled, compiled_without_allocation, new_record
from ..compiled.state import (
    STATE,
    apply_move,
    equivalent_ranks,
    history_of,
    index_of_move,
    initial_state,
)
from .deals import Random
from .network import (
    RIVALS,
    STYLE_COUNT,
    forward,
    load_weights,
    probability_of,
    sample_index,
    set_scoring,
    trained_payoffs,
)

STYLE_SHARES = np.array([0.2, 0.2, 0.2, 0.15, 0.05, 0.2])
"""The probability of each of the rival model's styles, before any move is seen."""
OWN_STYLE_RATE = 0.3
"""The probability that a rival's style is drawn apart from the rest of the table's."""


class StylePrior(NamedTuple):
    """What was thought of the players before this round."""

    likelihoods: Floats
    """By seat, how many times likelier each style has become."""
    table_style: int
    """The style that the rivals seem to share, or `NONE`."""

    @classmethod
    def uninformed(cls, players: int) -> "StylePrior":
        return cls(np.ones((players, STYLE_COUNT)), NONE)


class Evidence(NamedTuple):
    """What a seat has seen, and the model that it is read with."""

    rivals: Record
    activations: Record
    states: Record
    """Before each move of `history`, and after the last."""
    history: Ints
    random_move_rate: float
    prior_likelihoods: Floats


def evidence_in(view: View, prior: StylePrior, random_move_rate: float) -> Evidence:
    rivals, activations = load_weights().rivals, new_record(RIVALS.activations)
    set_scoring(rivals, activations, trained_payoffs(view.options.scheme))
    history = history_of(view)
    states = np.zeros(len(history) + 1, STATE)
    states[0] = initial_state(view)
    _fill_states(states, history)
    return Evidence(rivals, activations, states, history, random_move_rate, prior.likelihoods)


@compiled
def _fill_states(states: Record, history: Ints) -> None:
    for ply in range(len(history)):
        states[ply + 1] = states[ply]
        apply_move(states[ply + 1], history[ply])


@compiled_without_allocation
def hand_likelihoods(evidence: Evidence, seat: int, hand: int, likelihoods: Floats) -> None:
    """Fill `likelihoods` with that of a seat's moves in each style, if it has `hand` left."""
    rivals, activations, states, history, random_rate, prior_likelihoods = evidence
    for style in range(STYLE_COUNT):
        likelihoods[style] = prior_likelihoods[seat, style]
    for ply in range(len(history) - 1, -1, -1):
        state, move = states[ply], history[ply]
        if state.to_act != seat:
            continue
        if not state.bidding:
            hand |= 1 << move
        state.hands[seat] = hand
        moves, found = activations.moves, forward(rivals, activations, state)
        index = index_of_move(move, moves, found)
        equals = 1 if state.bidding else count(equivalent_ranks(hand, moves, index, found))
        for style in range(STYLE_COUNT):
            modelled = probability_of(rivals, activations, style, index)
            likelihoods[style] *= ((1 - random_rate) * modelled + random_rate / found) / equals


@compiled_without_allocation
def joint_likelihood(likelihoods: Floats, by_table_style: Floats) -> float:
    """How likely everyone's moves are. `by_table_style` gets each shared style's part of that."""
    for style in range(STYLE_COUNT):
        by_table_style[style] = STYLE_SHARES[style]
    for seat in range(len(likelihoods)):
        own = 0.0
        for style in range(STYLE_COUNT):
            own += OWN_STYLE_RATE * STYLE_SHARES[style] * likelihoods[seat, style]
        for style in range(STYLE_COUNT):
            by_table_style[style] *= own + (1 - OWN_STYLE_RATE) * likelihoods[seat, style]
    return float(by_table_style.sum())


@compiled_without_allocation
def sample_styles(likelihoods: Floats, weights: Floats, styles: Ints, random: Random) -> None:
    """Fill `styles` by seat, from their posterior. `weights` is working space."""
    total = joint_likelihood(likelihoods, weights)
    shared = sample_index(weights, STYLE_COUNT, total * random.random())
    for seat in range(len(styles)):
        for style in range(STYLE_COUNT):
            share = OWN_STYLE_RATE * STYLE_SHARES[style] + (1 - OWN_STYLE_RATE) * (style == shared)
            weights[style] = share * likelihoods[seat, style]
        styles[seat] = sample_index(weights, STYLE_COUNT, weights.sum() * random.random())
