"""How likely a rival's bids and cards are, given a hand and a style of play."""

from typing import NamedTuple

import numpy as np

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
    payoffs_of,
)
from .network import (
    RIVALS,
    STYLE_COUNT,
    forward,
    load_weights,
    probability_of,
    set_scoring,
)


class Evidence(NamedTuple):
    """What a seat has seen, and the model that it is read with."""

    rivals: Record
    activations: Record
    states: Record
    """Before each move of `history`, and after the last."""
    history: Ints
    random_move_rate: float
    style_prior: Floats
    """By seat, the probability of each style before this round."""


def evidence_in(
    view: View, style_prior: Floats, random_move_rate: float, rivals: Record | None = None
) -> Evidence:
    rivals = load_weights().rivals if rivals is None else rivals
    activations = new_record(RIVALS.activations)
    set_scoring(rivals, activations, payoffs_of(view))
    history = history_of(view)
    states = np.zeros(len(history) + 1, STATE)
    states[0] = initial_state(view)
    _fill_states(states, history)
    return Evidence(rivals, activations, states, history, random_move_rate, style_prior)


@compiled
def _fill_states(states: Record, history: Ints) -> None:
    for ply in range(len(history)):
        states[ply + 1] = states[ply]
        apply_move(states[ply + 1], history[ply])


@compiled_without_allocation
def hand_likelihoods(evidence: Evidence, seat: int, hand: int, likelihoods: Floats) -> None:
    """For each style: how likely it and the seat's moves are together, if it has `hand` left."""
    rivals, activations, states, history, random_rate, style_prior = evidence
    for style in range(STYLE_COUNT):
        likelihoods[style] = style_prior[seat, style]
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
            if likelihoods[style]:
                modelled = probability_of(rivals, activations, style, index)
                likelihoods[style] *= ((1 - random_rate) * modelled + random_rate / found) / equals
