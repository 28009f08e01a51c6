"""A player's matches, for the home page and History."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from game.engine.rules.scoring import places
from game.errors import DamagedError
from game.models import OVER, Match, Review, Seat
from game.players.visitor import Visitor

from .record import MatchScores
from .seated import seats_open_to, url_of

LEFT_TABLE_LISTED = timedelta(days=1)
MOST_OPEN = 20


@dataclass(frozen=True)
class MatchSummary:
    """One match in a list, from one seat."""

    seat: Seat
    scores: MatchScores
    cost: float | None = None
    """Points given up, once every round has been reviewed."""

    @property
    def match(self) -> Match:
        return self.seat.match

    @property
    def url(self) -> str:
        return url_of(self.seat, list(self.match.seats.all()))

    @property
    def total(self) -> int:
        return self.scores.totals_after()[self.seat.position]

    @property
    def place(self) -> int:
        return places(self.scores.totals_after())[self.seat.position]

    @property
    def round_number(self) -> int:
        return len(self.scores.results) + 1

    @property
    def standings(self) -> list[tuple[Seat, int]]:
        return list(zip(self.match.seats.all(), self.scores.totals_after(), strict=False))


def open_matches(visitor: Visitor) -> list[MatchSummary]:
    long_ago = timezone.now() - LEFT_TABLE_LISTED
    has_left = Q(match__with_friends=True, last_seen=None, match__updated__lt=long_ago)
    seats = _seats().filter(player=visitor.player_id).exclude(match__status__in=OVER)
    seats = seats.exclude(has_left).order_by("match__with_friends", "-match__updated")
    return [
        MatchSummary(seat, scores)
        for seat, scores in _readable(seats.prefetch_related("match__seats")[:MOST_OPEN])
        if seat in seats_open_to(visitor, seat.match, list(seat.match.seats.all()))
    ]


def open_solo_matches(visitor: Visitor) -> list[MatchSummary]:
    """One at most, unless two devices that each had one now share a history."""
    return [entry for entry in open_matches(visitor) if not entry.match.with_friends]


def past_seat_ids(player_id: int) -> list[int]:
    """Newest first. Only ids, so that a long history costs little more than a short one."""
    seats = Seat.objects.filter(player=player_id, match__status__in=OVER)
    return list(seats.order_by("-match__updated", "position").values_list("pk", flat=True))


def entries(seat_ids: Sequence[int]) -> list[MatchSummary]:
    reviews = Review.objects.filter(seat__in=seat_ids).values("seat")
    totals = reviews.annotate(rounds=Count("pk"), total=Sum("cost"))
    costs = {(each["seat"], each["rounds"]): each["total"] for each in totals}
    seats = _seats().filter(pk__in=seat_ids).order_by("-match__updated", "position")
    return [
        MatchSummary(seat, scores, costs.get((seat.pk, len(scores.results))))
        for seat, scores in _readable(seats)
    ]


def _seats() -> QuerySet[Seat]:
    return Seat.objects.select_related("match").defer("match__rounds")


def _readable(seats: Iterable[Seat]) -> Iterator[tuple[Seat, MatchScores]]:
    """A match whose scores are damaged is logged and left out, so that it breaks no list."""
    for seat in seats:
        with suppress(DamagedError):
            scores = MatchScores(seat.match)
            if seat.position < scores.options.players:
                yield seat, scores
