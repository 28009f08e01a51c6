"""What a round is worth, and who is ahead."""

from collections.abc import Sequence
from dataclasses import dataclass

from .laws import made_bid


@dataclass(frozen=True, slots=True)
class Scoring:
    name: str
    bonus: int
    per_trick_made: int
    per_trick_missed: int = 0
    penalty: int = 0
    """Points lost for each trick over or under the bid."""

    def score(self, bid: int, tricks: int) -> int:
        if made_bid(bid, tricks):
            return self.bonus + self.per_trick_made * tricks
        return self.per_trick_missed * tricks - self.penalty * abs(tricks - bid)

    @property
    def when_made(self) -> str:
        return f"{self.bonus} + {self.per_trick_made} a trick"

    @property
    def when_missed(self) -> str:
        if self.penalty:
            return f"lose {self.penalty} for each trick over or under"
        return f"{self.per_trick_missed} a trick" if self.per_trick_missed else "nothing"


SCORINGS = {
    "standard": Scoring("Standard", bonus=10, per_trick_made=1, per_trick_missed=1),
    "exact": Scoring("Exact only", bonus=10, per_trick_made=1),
    "romanian": Scoring("Romanian", bonus=5, per_trick_made=1, penalty=1),
    "rikiki": Scoring("Rikiki (Boerenbridge)", bonus=10, per_trick_made=2, penalty=2),
    "podrida": Scoring("Podrida", bonus=10, per_trick_made=3, penalty=3),
}


def places(totals: Sequence[int]) -> tuple[int, ...]:
    """Each total's place, highest first. Equal totals share one: 1, 1, 3."""
    return tuple(1 + sum(other > total for other in totals) for total in totals)
