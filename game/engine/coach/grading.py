"""Judging a player's choices by what they could see at the time."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from ..bots.expert import Advice, advise
from ..bots.turns import Bot, finish_round
from ..rules.cards import Move
from ..rules.position import View
from ..rules.round import Round

COACH_SEED = 1
"""Hints and reviews share a seed, so they show the same figures for one position."""
NOISE_MARGIN = 3.0  # standard errors
LEAST_COST, SLIP, MISTAKE = 0.1, 0.5, 1.5  # points


class Grade(Enum):
    BEST = "Best"
    GOOD = "Good"
    SLIP = "Slip"
    MISTAKE = "Mistake"


@dataclass(frozen=True)
class GradedChoice:
    ply: int
    """How many moves of the round came before it."""
    move: Move
    advice: tuple[Advice, ...]

    @property
    def best(self) -> Advice:
        return self.advice[0]

    @property
    def made(self) -> Advice:
        return next(each for each in self.advice if each.move == self.move)

    @property
    def is_bid(self) -> bool:
        return isinstance(self.move, int)

    @property
    def cost(self) -> float:
        """The expected points given up, or zero if sampling noise could explain them."""
        gap = self.best.points - self.made.points
        return gap if gap > NOISE_MARGIN * self.made.noise else 0.0

    @property
    def grade(self) -> Grade:
        if self.cost >= MISTAKE:
            return Grade.MISTAKE
        if self.cost >= SLIP:
            return Grade.SLIP
        return Grade.BEST if self.made.points == self.best.points else Grade.GOOD

    @property
    def is_clearly_worse(self) -> bool:
        return self.cost > LEAST_COST

    @property
    def is_flawed(self) -> bool:
        return self.grade in (Grade.SLIP, Grade.MISTAKE)

    @property
    def is_clear_mistake(self) -> bool:
        """A mistake that would still be a slip if all of the noise had gone against it."""
        return self.grade is Grade.MISTAKE and self.cost - NOISE_MARGIN * self.made.noise >= SLIP

    def with_move(self, move: Move) -> "GradedChoice":
        """The grade that another legal move would have had."""
        return replace(self, move=move)


def grade_choices(
    positions: Sequence[Round],
    seat: int,
    skipped: Container[int] = (),
    earlier: Sequence[Round] = (),
) -> Iterator[GradedChoice]:
    """Each of a seat's moves in a round, unless it was forced or its ply is `skipped`."""
    for ply, (actor, move) in enumerate(positions[-1].history):
        if actor == seat and ply not in skipped and len(positions[ply].legal_moves()) > 1:
            advice = advise(positions[ply].view(seat), COACH_SEED, earlier=earlier)
            yield GradedChoice(ply, move, tuple(advice))


def score_in_seat(finished: Round, opening: Round, seat: int, player: Bot, others: Bot) -> int:
    """What `player` would have scored in `seat` with the same deal.

    The other seats repeat their real moves for as long as the round goes the same way.
    """
    real_moves, position = {}, opening
    for actor, move in finished.history:
        real_moves[position.view(actor)] = move
        position = position.after(move)
    rival = _Repeating(real_moves, others)
    bots = [player if each == seat else rival for each in range(opening.options.players)]
    return finish_round(opening, bots).scores()[seat]


@dataclass(frozen=True)
class _Repeating:
    """Does what was really done, wherever it sees what was really seen."""

    real_moves: dict[View, Move]
    otherwise: Bot

    def choose(self, view: View) -> Move:
        return self.real_moves[view] if view in self.real_moves else self.otherwise.choose(view)
