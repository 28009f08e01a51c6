"""A score card's figures, as the sheet, the standings and the exports show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from game.engine import made_bid
from game.engine.rules.scorekeeper import MISSED, Bonus, Cell, ScoreKeeper
from game.engine.rules.scoring import places
from game.shared import words
from game.shared.charts import Chart, line_chart
from game.shared.short_names import short_names

TRUMP_SIGNS: dict[str, StrOrPromise] = {
    "spades": "♠",
    "hearts": "♥",
    "diamonds": "♦",
    "clubs": "♣",
    "none": pgettext_lazy("short for No trump", "NT"),
}
State = Literal["away", "open", "made", "missed"]


class Score(NamedTuple):
    """One player's figures for one round."""

    name: str
    state: State
    is_dealer: bool
    bid: int | None
    tricks: int | None
    """None, too, for a miss that was only marked."""
    bonuses: Sequence[Bonus]
    points: int
    total: int

    @property
    def counts(self) -> bool:
        return self.state in ("made", "missed") or bool(self.bonuses)


class Row(NamedTuple):
    number: int
    cards: int
    trump: str
    """The sign of the turned trump, if it was noted."""
    is_unsettled: bool
    scores: list[Score]


class Standing(NamedTuple):
    place: int
    name: str
    total: int
    has_left: bool
    last: Score | None
    """In the round before the one on the table."""
    now: Score | None


@dataclass(frozen=True)
class CardSheet:
    names: list[str]
    keeper: ScoreKeeper

    @property
    def columns(self) -> list[tuple[str, int, int]]:
        """Each player's name, starting score and total, in the order of the seats."""
        totals = self.keeper.totals
        return [
            (self.names[each], totals[0][each], totals[-1][each]) for each in self.keeper.seating
        ]

    @property
    def has_starts(self) -> bool:
        return any(self.keeper.totals[0])

    @cached_property
    def rows(self) -> list[Row]:
        return [self._row(index) for index in range(len(self.keeper.results))]

    @property
    def rounds_to_come(self) -> tuple[tuple[int, int], ...]:
        rounds = tuple(enumerate(self.keeper.options.hand_sizes, start=1))
        return () if self.keeper.ended else rounds[len(self.keeper.results) :]

    @property
    def notes(self) -> list[tuple[int, str, Bonus]]:
        return [
            (each.round_index + 1, self.names[each.player], each) for each in self.keeper.bonuses
        ]

    @property
    def rounds_played(self) -> int:
        keeper, begun = self.keeper, len(self.keeper.results)
        return begun - keeper.is_void(begun - 1) if keeper.current is None else keeper.current

    @cached_property
    def standings(self) -> list[Standing]:
        keeper, totals = self.keeper, self.keeper.totals[-1]
        last = self.rows[self.rounds_played - 1] if self.rounds_played else None
        now = None if keeper.current is None else self._row(keeper.current)
        standings = [
            Standing(
                place=places(totals)[player],
                name=self.names[player],
                total=totals[player],
                has_left=keeper.has_left(player),
                last=last.scores[seat] if last else None,
                now=now.scores[seat] if now else None,
            )
            for seat, player in enumerate(keeper.seating)
        ]
        return sorted(standings, key=lambda standing: standing.place)

    @property
    def verdict(self) -> str:
        if not self.rounds_played:
            return _("The game ended before any round was finished, so there is no winner.")
        return words.match_verdict(self.names, self.keeper.totals[-1])

    @property
    def warnings(self) -> dict[int, str]:
        """By the number of each round that makes the totals doubtful."""
        keeper, in_play = self.keeper, self.keeper.current
        miscounted = [in_play] if in_play is not None and keeper.miscount(in_play) else []
        return {
            index + 1: _("Round %(number)d doesn’t add up.") % {"number": index + 1}
            for index in (*keeper.unsettled_rounds, *miscounted)
        }

    @property
    def chart(self) -> Chart:
        totals = self.keeper.totals[: self.rounds_played + 1]
        latest = ", ".join(f"{name} {n}" for name, n in zip(self.names, totals[-1], strict=True))
        description = _("Totals round by round. After round %(number)d: %(totals)s.")
        description %= {"number": self.rounds_played, "totals": latest}
        return line_chart(description, short_names(self.names), totals, None)

    def _row(self, index: int) -> Row:
        keeper = self.keeper
        line, points = keeper.line(index), keeper.points(index)
        totals = keeper.totals[min(index + 1, len(keeper.results))]
        scores = [
            Score(
                name=self.names[player],
                state=self._state(index, player),
                is_dealer=player == line.dealer,
                bid=line.bids[player],
                tricks=None if line.tricks[player] == MISSED else line.tricks[player],
                bonuses=keeper.bonuses_in(index, player),
                points=points[player],
                total=totals[player],
            )
            for player in keeper.seating
        ]
        trump = str(TRUMP_SIGNS.get(dict(keeper.trumps).get(index, ""), ""))
        is_unsettled = index in keeper.unsettled_rounds
        return Row(index + 1, keeper.options.hand_sizes[index], trump, is_unsettled, scores)

    def _state(self, index: int, player: int) -> State:
        if index in self.keeper.away(player):
            return "away"
        bid = self.keeper.entry(Cell(index, "bids", player))
        tricks = self.keeper.entry(Cell(index, "tricks", player))
        if bid is None or tricks is None or self.keeper.is_void(index):
            return "open"
        return "made" if made_bid(bid, tricks) else "missed"
