"""A finished round with every hand face up, and the coach's verdicts on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.engine import Advice, Card, Round, View
from game.engine.coach.grading import Grade, GradedChoice
from game.engine.rules.position import bidding_order
from game.table.display import in_hand_order

from .reasons import reason_for


class Hand(NamedTuple):
    name: str
    is_mine: bool
    is_dealer: bool
    bid: int | None
    taken: int
    cards: list[Card]
    played: Card | None
    won: bool


class Verdict(NamedTuple):
    """A graded choice, and where to find it."""

    choice: GradedChoice
    round_number: int
    step: int

    @property
    def moment(self) -> str:
        return f"trick {self.step}" if self.step else "your bid"


def hint_text(view: View, best: Advice) -> str:
    action = f"Play the {best.move.name}" if isinstance(best.move, Card) else f"Bid {best.move}"
    return f"{action}. {reason_for(view, best)}"


def verdicts(choices: Sequence[GradedChoice], round_index: int, players: int) -> list[Verdict]:
    return [Verdict(choice, round_index + 1, choice.ply // players) for choice in choices]


def costliest(candidates: Sequence[Verdict], most: int) -> list[Verdict]:
    flawed = (each for each in candidates if each.choice.grade in (Grade.SLIP, Grade.MISTAKE))
    return sorted(flawed, key=lambda each: -each.choice.cost)[:most]


@dataclass(frozen=True)
class ReviewStep:
    """Step 0 is the bidding, and step n is the nth trick."""

    positions: Sequence[Round]
    number: int
    names: Sequence[str]
    mine: int | None = None
    verdicts: Sequence[Verdict] = ()
    stand_ins: Sequence[int] = ()
    """The plies at which a computer moved for this player."""

    @property
    def position(self) -> Round:
        return self.positions[self.number * len(self.names)]

    @property
    def hands(self) -> list[Hand]:
        """In the order that they act, as held when the step begins."""
        before = self.position
        after = self.positions[: (self.number + 1) * len(self.names) + 1][-1]  # it may be cut short
        trick = after.tricks[-1] if self.number else None
        played = dict(trick.plays) if trick else {}
        return [
            Hand(
                name=self.names[seat],
                is_mine=seat == self.mine,
                is_dealer=seat == before.dealer,
                bid=after.bids[seat],
                taken=after.taken[seat],
                cards=in_hand_order(before.hands[seat], before.trump),
                played=played.get(seat),
                won=trick is not None and trick.winner == seat,
            )
            for seat in played or bidding_order(before.dealer, len(self.names))
        ]

    @property
    def every_step(self) -> list[tuple[int, Grade | None]]:
        grades = {verdict.step: verdict.choice.grade for verdict in self.verdicts}
        return [(step, grades.get(step)) for step in range(self.position.hand_size + 1)]

    @property
    def choice(self) -> GradedChoice | None:
        return next((each.choice for each in self.verdicts if each.step == self.number), None)

    @property
    def by_stand_in(self) -> bool:
        return any(ply // len(self.names) == self.number for ply in self.stand_ins)

    @property
    def reason(self) -> str:
        if self.choice is None or self.mine is None:
            return ""
        return reason_for(self.positions[self.choice.ply].view(self.mine), self.choice.best)
