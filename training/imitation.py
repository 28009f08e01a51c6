"""Teach the rival model to predict the moves in example rounds."""

from math import ceil
from typing import NamedTuple

import numpy as np

from game.engine.bots.expert import features
from game.engine.bots.expert.deals import Random
from game.engine.bots.expert.network import (
    SAMPLER,
    SELF,
    STRANGER,
    STYLE_COUNT,
    TREE_SEARCH,
    Design,
    attune,
    study,
    weigh,
)
from game.engine.bots.expert.table import apply, place_of
from game.engine.compiled import Floats, Record, compiled

from .gradients import back_from_moves, back_from_trunk
from .learner import Learner
from .rounds import PAYOFFS

STRANGENESS = 2.5


class Course(NamedTuple):
    design: Design
    rounds_a_step: int
    decay: float
    rate: float = 0.02


def train_rivals(
    examples: Record, course: Course, random: Random, start: Record | None = None
) -> tuple[Record, Floats]:
    """The weights after one pass over `examples`, and each style's log loss toward the end."""
    design, steps = course.design, ceil(len(examples) / course.rounds_a_step)
    batches = np.array_split(random.permutation(len(examples)), steps)
    learner = Learner(design, steps, course.rate, course.decay, random, start)
    gradients, minds, tallies = np.zeros(1, design.weights), np.zeros(2, design.mind), []
    for batch in batches:
        tallies.append(imitate(learner.weights, gradients[0], minds, examples[batch], PAYOFFS))
        learner.descend(gradients)
    loss, choices = np.sum(tallies[-50:], axis=0)
    return learner.weights, loss / np.maximum(choices, 1)


def add_stranger(rivals: Record) -> None:
    """A player with no examples is expected to like what the able ones like, but less surely."""
    preference = rivals["preference"]
    preference[STRANGER] = preference[[SELF, SAMPLER, TREE_SEARCH]].mean(axis=0) / STRANGENESS


@compiled
def imitate(
    weights: Record, gradient: Record, minds: Record, examples: Record, payoffs: Floats
) -> Floats:
    """Add to `gradient`, and return each style's total log loss and number of choices.

    The tables in `examples` are played out in place, so pass a copy.
    """
    mind, slopes = minds[0], minds[1]
    tally = np.zeros((2, STYLE_COUNT))
    for example in examples:
        table, payoff = example.table, payoffs[example.scoring]
        scoring = features.describe_scoring(payoff)
        attune(weights, mind, payoff)
        for ply in range(table.players * (table.hand_size + 1)):
            move, style = example.moves[ply], example.styles[table.to_act]
            found = study(weights, mind, table)
            if found > 1:
                weigh(weights, mind, style, 1.0)
                made = place_of(move, mind.moves, found)
                tally[0, style] -= np.log(mind.odds[made] + 1e-9)
                tally[1, style] += 1
                for place in range(found):
                    slopes.odds[place] = mind.odds[place] - (place == made)
                back_from_moves(weights, gradient, mind, slopes, style)
                back_from_trunk(gradient, mind, slopes, scoring)
            apply(table, move)
    return tally
