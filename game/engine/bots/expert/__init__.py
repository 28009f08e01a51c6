"""The Expert level, and its evaluation of a position, which the coach shows too.

docs/expert.md explains the search.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ...rules.cards import Move
from ...rules.position import View
from ...rules.round import Round
from .. import forehead
from ..seeding import random_for
from ..turns import choices_in
from .config import SearchConfig


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    points: float
    """The mean score for the round, less at most its standard error if the policy doubts it."""
    chance: float
    """Of making the bid."""
    noise: float
    """The standard error of the gap in points between this move and the best."""


@dataclass(frozen=True)
class Expert:
    """Takes the move that scores best over many sampled deals."""

    seed: int | None = None
    earlier: tuple[Round, ...] = ()
    config: SearchConfig = SearchConfig()

    def choose(self, view: View) -> Move:
        from ..compiled.state import count_choices

        moves = choices_in(view)
        if len(moves) == 1 or count_choices(view) == 1:
            return moves[0]
        return advise(view, self.seed, self.config, earlier=self.earlier)[0].move


def advise(
    view: View,
    seed: int | None = None,
    config: SearchConfig = SearchConfig(),
    focus: Move | None = None,
    earlier: Sequence[Round] = (),
) -> list[Advice]:
    """Every legal move of the seat to act, best first.

    Work on a move stops once it is behind, unless it is the `focus`, whose cost is wanted.
    The match's `earlier` rounds show how the others play.
    """
    from .search import Search

    legal = choices_in(view)
    if view.is_forehead:
        return _advise_on_forehead(view)
    search = Search(view, earlier, config, random_for(view, seed).getrandbits(64))
    search.run()
    if focus is not None:
        search.refine(search.candidate_for(focus))
    best = search.best
    advice = [
        Advice(move, candidate.points, candidate.chance, candidate.noise_against(best))
        for move in legal
        for candidate in [search.candidate_for(move)]
    ]
    return sorted(advice, key=lambda each: -each.points)


def _advise_on_forehead(view: View) -> list[Advice]:
    """Every card that the seat might hold is counted, so there is no sampling noise."""
    chance = forehead.inferred_trick_chance(view)
    advice = [
        Advice(bid, forehead.expected_points(view, bid, chance), chance if bid else 1 - chance, 0.0)
        for bid in view.legal_bids
    ]
    return sorted(advice, key=lambda each: -each.points)
