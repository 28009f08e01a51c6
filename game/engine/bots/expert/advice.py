"""Expert's evaluation of a position, which the coach shows too."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from ...rules.cards import Move
from ...rules.position import View
from ...rules.round import Round
from .race import Effort, Race


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    points: float
    """The expected score for the round."""
    chance: float
    """Of making the bid."""
    noise: float
    """The standard error of the gap in points between this move and the best."""


def advise(
    view: View,
    seed: int | None = None,
    effort: Effort = Effort(),
    focus: Move | None = None,
    earlier: Sequence[Round] = (),
) -> list[Advice]:
    """Every legal move of the seat to act, best first.

    Work on a move stops once it is behind, unless it is the `focus`, whose cost is wanted.
    The match's `earlier` rounds show how the others play.
    """
    legal = view.legal_moves()
    if not legal:
        raise ValueError("It is not this seat’s turn.")
    random = np.random.default_rng(random_for(view, seed).getrandbits(64))
    race = Race(view, earlier, effort, random)
    race.run()
    if focus is not None:
        race.settle(race.runner_for(focus))
    leader = race.leader
    advice = [
        Advice(move, runner.points, runner.chance, runner.noise_against(leader))
        for move in legal
        for runner in [race.runner_for(move)]
    ]
    return sorted(advice, key=lambda each: -each.points)


def random_for(view: View, seed: int | None) -> Random:
    """A random stream that depends on nothing but the seed and what the seat has seen."""
    if seed is None:
        return Random()
    return Random(f"{seed} {view.seat} {view.turned} {view.hand} {view.history}")
