"""A score as the sum of the deal, the player's choices and the luck of the play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from .grading import GradedChoice

SMALL_SHARE = 0.1
"""Of the deal's worth. Choices and luck that move a score by less have not decided it."""


class Factor(Enum):
    DEAL = auto()
    CHOICES = auto()
    LUCK = auto()


@dataclass(frozen=True)
class Breakdown:
    """Each figure is to a tenth of a point, so that they add up as they are shown."""

    score: int
    deal: float
    """What Expert expects to score from the first choice of each round."""
    lost_bidding: float
    lost_playing: float

    @classmethod
    def of(cls, rounds: Iterable[tuple[int, Sequence[GradedChoice]]]) -> "Breakdown":
        """From each round's score and choices. A round with no choice is worth what it scored."""
        score, deal, bidding, playing = 0, 0.0, 0.0, 0.0
        for points, choices in rounds:
            score += points
            deal += choices[0].best.points if choices else points
            bidding += sum(choice.cost for choice in choices if choice.is_bid)
            playing += sum(choice.cost for choice in choices if not choice.is_bid)
        return cls(score, round(deal, 1), round(bidding, 1), round(playing, 1))

    @property
    def lost(self) -> float:
        return round(self.lost_bidding + self.lost_playing, 1)

    @property
    def luck(self) -> float:
        """The rest: how the unseen cards lay, and what the others did with them."""
        return round(self.score - self.deal + self.lost, 1)

    @property
    def decided_by(self) -> Factor:
        if max(self.lost, abs(self.luck)) <= SMALL_SHARE * abs(self.deal):
            return Factor.DEAL
        return Factor.CHOICES if self.lost >= abs(self.luck) else Factor.LUCK
