"""Puzzles that the site deals, once a player's own of a kind have run out. None is stored."""

from django.utils.translation import gettext as _

from game.engine import Move, View
from game.engine.coach import drills
from game.engine.coach.grading import GradedChoice
from game.engine.coach.reasons import MistakeType
from game.engine.rules.dealing import SECURE_RANDOM
from game.errors import NotFoundError

from . import scheduler
from .analysis import count_analysis

SEEDS = 2**48
ROUNDS_TRIED = 300
"""For one request, so that the coach is not held up. The rarest kind is in one round in fifty."""


def deal(kind: MistakeType, address: str) -> tuple[int, int] | None:
    """A new puzzle's seed and ply, if one turns up soon."""

    def search() -> tuple[int, int] | None:
        for _attempt in range(ROUNDS_TRIED):
            seed = SECURE_RANDOM.randrange(SEEDS)
            if (ply := drills.find(kind, seed)) is not None:
                return seed, ply
        return None

    count_analysis(address)
    return scheduler.run_in_background(search)


def view_at(seed: int, ply: int) -> View:
    if seed >= SEEDS or (view := drills.choices_of(seed).get(ply)) is None:
        raise NotFoundError(_("There is no such puzzle"), _("History leads to the puzzles."))
    return view


def grade(view: View, move: Move, address: str) -> GradedChoice:
    count_analysis(address)
    return scheduler.run_in_background(lambda: drills.graded(view, move))
