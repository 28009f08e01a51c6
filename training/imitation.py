"""Teach the rival model to predict the moves in example rounds."""

from math import ceil
from typing import NamedTuple

import numpy as np

from game.engine.bots.compiled.jit import Floats, Record, compiled
from game.engine.bots.compiled.state import apply_move, index_of_move
from game.engine.bots.expert import features
from game.engine.bots.expert.deals import Random
from game.engine.bots.expert.network import (
    POLICY_STYLE,
    SAMPLER,
    STYLE_COUNT,
    TREE_SEARCH,
    UNKNOWN_STYLE,
    Architecture,
    forward,
    move_probabilities,
    set_scoring,
)

from .backprop import back_from_moves, back_from_trunk
from .optimizer import Optimizer
from .rounds import PAYOFFS

UNKNOWN_STYLE_TEMPERATURE = 2.5


class ImitationConfig(NamedTuple):
    architecture: Architecture
    rounds_a_step: int
    decay: float
    rate: float = 0.02


def train_rivals(
    examples: Record, config: ImitationConfig, random: Random
) -> tuple[Record, Floats]:
    """The weights after one pass over `examples`, and each style's log loss toward the end."""
    architecture, steps = config.architecture, ceil(len(examples) / config.rounds_a_step)
    batches = np.array_split(random.permutation(len(examples)), steps)
    optimizer = Optimizer(architecture, steps, config.rate, config.decay, random)
    d_weights, tape = np.zeros(1, architecture.weights), np.zeros(2, architecture.activations)
    tallies = []
    for batch in batches:
        tallies.append(imitate(optimizer.weights, d_weights[0], tape, examples[batch], PAYOFFS))
        optimizer.apply_gradients(d_weights)
    loss, choices = np.sum(tallies[-50:], axis=0)
    return optimizer.weights, loss / np.maximum(choices, 1)


def add_unknown_style(rivals: Record) -> None:
    """A player with no examples is expected to like what the able ones like, but less surely."""
    output = rivals["output"]
    output[UNKNOWN_STYLE] = (
        output[[POLICY_STYLE, SAMPLER, TREE_SEARCH]].mean(axis=0) / UNKNOWN_STYLE_TEMPERATURE
    )


@compiled
def imitate(
    weights: Record, d_weights: Record, tape: Record, examples: Record, payoffs: Floats
) -> Floats:
    """Add to `d_weights`, and return each style's total log loss and number of choices.

    `tape` is two records of activations. `examples` are played out in place, so pass a copy.
    """
    activations, gradients = tape[0], tape[1]
    tally = np.zeros((2, STYLE_COUNT))
    for example in examples:
        state, payoff = example.state, payoffs[example.scoring]
        scoring = features.describe_scoring(payoff)
        set_scoring(weights, activations, payoff)
        for ply in range(state.players * (state.hand_size + 1)):
            move, style = example.moves[ply], example.styles[state.to_act]
            found = forward(weights, activations, state)
            if found > 1:
                move_probabilities(weights, activations, style, 1.0)
                made = index_of_move(move, activations.moves, found)
                tally[0, style] -= np.log(activations.probabilities[made] + 1e-9)
                tally[1, style] += 1
                for index in range(found):
                    probability = activations.probabilities[index]
                    gradients.probabilities[index] = probability - (index == made)
                back_from_moves(weights, d_weights, activations, gradients, style)
                back_from_trunk(d_weights, activations, gradients, scoring)
            apply_move(state, move)
    return tally
