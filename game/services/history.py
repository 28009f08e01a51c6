"""A browser's matches: listing, carrying, downloading and deleting them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Count, Q, QuerySet, Sum
from django.shortcuts import get_object_or_404
from django.utils import timezone

from ..engine.rules.scoring import places
from ..models import FORMAT, Handover, Match, Review, Seat
from .records import Scores
from .refusals import DamagedError
from .sittings import read_match

OVER = (Match.Status.FINISHED, Match.Status.ABANDONED)
HANDOVER_LASTS = timedelta(hours=24)
LEFT_TABLE_LISTED = timedelta(days=1)
MOST_OPEN = 20


@dataclass(frozen=True)
class Entry:
    """One match in a list, from one seat."""

    seat: Seat
    scores: Scores
    cost: float | None = None
    """Points given up, once every round has been reviewed."""

    @property
    def match(self) -> Match:
        return self.seat.match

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


def _seats(tokens: list[str]) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player__in=tokens).select_related("match")
    return seats.defer("match__rounds").order_by("-match__updated")


def _readable(seats: Iterable[Seat]) -> Iterator[tuple[Seat, Scores]]:
    """A damaged match is logged and left out, so that it breaks no list."""
    for seat in seats:
        with suppress(DamagedError):
            scores = Scores(seat.match)
            if seat.position < scores.options.players:
                yield seat, scores


def open_matches(tokens: list[str]) -> list[Entry]:
    long_ago = timezone.now() - LEFT_TABLE_LISTED
    has_left = Q(match__with_friends=True, last_seen=None, match__updated__lt=long_ago)
    seats = _seats(tokens).exclude(match__status__in=OVER).exclude(has_left)
    seats = seats.order_by("match__with_friends", "-match__updated")
    return [Entry(*each) for each in _readable(seats.prefetch_related("match__seats")[:MOST_OPEN])]


def open_solo_matches(tokens: list[str]) -> list[Entry]:
    """One at most, unless two devices that each had one now share a history."""
    return [entry for entry in open_matches(tokens) if not entry.match.with_friends]


def past_matches(tokens: list[str]) -> list[Entry]:
    """Newest first."""
    reviews = Review.objects.filter(seat__player__in=tokens).values("seat")
    totals = reviews.annotate(rounds=Count("pk"), total=Sum("cost"))
    costs = {(each["seat"], each["rounds"]): each["total"] for each in totals}
    return [
        Entry(seat, scores, costs.get((seat.pk, len(scores.results))))
        for seat, scores in _readable(_seats(tokens).filter(match__status__in=OVER))
    ]


def export(tokens: list[str]) -> dict[str, Any]:
    """Every match that has begun, with its finished rounds only."""
    matches = []
    seats = _seats(tokens).defer(None).exclude(match__status=Match.Status.LOBBY)
    for seat in seats.prefetch_related("match__seats"):
        match, everyone = seat.match, list(seat.match.seats.all())
        entry: dict[str, Any] = {"id": match.pk, "started": match.created, "status": match.status}
        try:
            record = read_match(match, everyone)
        except DamagedError:
            matches.append({**entry, "status": "damaged"})
            continue
        finished = zip(record.rounds, record.results, strict=False)
        entry |= {
            "level": match.level,
            "options": asdict(record.options),
            "players": [each.name for each in everyone],
            "your_seat": seat.position,
            "totals": record.totals_after(),
            "rounds": [msgspec.to_builtins(cards) | asdict(result) for cards, result in finished],
        }
        matches.append(entry)
    return {"format": FORMAT, "matches": matches}


@transaction.atomic
def forget(tokens: list[str]) -> None:
    """Delete past matches. Friends keep their copy of a shared one, without this name."""
    mine = Seat.objects.filter(player__in=tokens, match__status__in=OVER)
    others = Seat.objects.filter(match__in=mine.values("match")).exclude(player__in=["", *tokens])
    Match.objects.filter(pk__in=mine.values("match")).exclude(
        pk__in=others.values("match")
    ).delete()
    Review.objects.filter(seat__in=mine).delete()
    mine.update(player="", key=None, name="Former player")


def offer_handover(tokens: list[str]) -> Handover:
    return Handover.objects.create(players=tokens, expires=timezone.now() + HANDOVER_LASTS)


def find_handover(key: str) -> Handover:
    return get_object_or_404(Handover, key=key, expires__gt=timezone.now())
