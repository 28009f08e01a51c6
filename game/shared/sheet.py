"""The score sheet, standings and chart of a match."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from game.engine import Options, made_bid
from game.engine.rules.results import Result, running_totals
from game.engine.rules.scoring import places

from . import words
from .charts import Chart, line_chart
from .short_names import short_names

ROUNDS_FOR_A_TREND = 3


class Score(NamedTuple):
    """One player's figures for one round."""

    seat: int
    name: str
    is_mine: bool
    is_dealer: bool
    bid: int | None
    tricks: int | None
    points: int
    total: int
    place: int

    @property
    def state(self) -> str:
        if self.bid is None or self.tricks is None:
            return "open"
        return "made" if made_bid(self.bid, self.tricks) else "missed"


class Row(NamedTuple):
    number: int
    cards: int
    scores: list[Score]
    is_assisted: bool


@dataclass(frozen=True)
class Sheet:
    options: Options
    names: Sequence[str]
    results: Sequence[Result]
    mine: int | None = None
    assisted: Collection[int] = ()
    """The indexes of the rounds in which a choice was taken back."""

    @cached_property
    def totals(self) -> list[tuple[int, ...]]:
        return running_totals(self.options, self.results)

    @property
    def columns(self) -> list[tuple[str, int]]:
        return list(zip(self.names, self.totals[-1], strict=True))

    @property
    def headings(self) -> list[tuple[str, str]]:
        """Each column's name, in full and cut to fit."""
        return list(zip(self.names, short_names(self.names), strict=True))

    @property
    def rows(self) -> list[Row]:
        return [self._row(index) for index in range(len(self.results))]

    @property
    def rounds_to_come(self) -> tuple[tuple[int, int], ...]:
        return tuple(enumerate(self.options.hand_sizes, start=1))[len(self.results) :]

    @cached_property
    def standings(self) -> list[Score]:
        """The latest round's figures, leader first."""
        return sorted(self._row(len(self.results) - 1).scores, key=lambda score: score.place)

    @property
    def my_score(self) -> Score | None:
        return next((score for score in self.standings if score.is_mine), None)

    @property
    def leaders(self) -> list[Score]:
        return [score for score in self.standings if score.place == 1]

    @property
    def verdict(self) -> str:
        return words.match_verdict(self.names, self.totals[-1], self.mine)

    @property
    def totals_read(self) -> str:
        return words.totals_read(tuple(self.names), tuple(self.totals[-1]), self.mine)

    @property
    def has_trend(self) -> bool:
        return len(self.results) >= ROUNDS_FOR_A_TREND

    @property
    def chart(self) -> Chart:
        now = ", ".join(f"{name} {total}" for name, total in self.columns)
        in_progress = bool(self.results) and not self.results[-1].is_complete
        totals = self.totals[:-1] if in_progress else self.totals
        labels = short_names(self.names)
        description = _("Totals round by round. Now: %(totals)s.") % {"totals": now}
        return line_chart(description, labels, totals, self.mine)

    def _row(self, index: int) -> Row:
        result, totals = self.results[index], self.totals[index + 1]
        points, ranks = result.points(self.options, index), places(totals)
        scores = [
            Score(
                seat=seat,
                name=self.names[seat],
                is_mine=seat == self.mine,
                is_dealer=seat == result.dealer,
                bid=result.bids[seat],
                tricks=result.tricks[seat],
                points=points[seat],
                total=totals[seat],
                place=ranks[seat],
            )
            for seat in range(len(self.names))
        ]
        return Row(index + 1, self.options.hand_sizes[index], scores, index in self.assisted)
