"""One person's place at one match, and the one way to load it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from ..engine import LEVELS
from ..models import Match, Seat
from . import live
from .records import Record, reading

SUMMARY_GRACE = timedelta(seconds=15)
"""How long a person may stay on a summary once the others are waiting for their bid."""
IDLE_AFTER = timedelta(seconds=60)


@dataclass
class Sitting:
    match: Match
    seats: list[Seat]
    me: Seat

    @classmethod
    def load(cls, match_id: UUID, tokens: list[str]) -> "Sitting":
        """Anyone without a seat is told that there is no such match."""
        match = get_object_or_404(Match, pk=match_id)
        seats = list(match.seats.all())
        mine = (seat for token in tokens for seat in seats if seat.player == token)
        if (me := next(mine, None)) is None:
            raise Http404
        return cls(match, seats, me)

    def reloaded(self) -> "Sitting":
        return self.load(self.match.pk, [self.me.player])

    @cached_property
    def record(self) -> Record:
        return read_match(self.match, self.seats)

    @property
    def in_lobby(self) -> bool:
        return self.match.status == Match.Status.LOBBY

    @property
    def in_play(self) -> bool:
        return self.match.status == Match.Status.PLAYING

    @property
    def is_my_turn(self) -> bool:
        return self.in_play and self.record.position.to_act == self.me.position

    @property
    def host(self) -> Seat:
        """Whoever joined first, of those who are here."""
        people = (seat for seat in self.seats if seat.is_person)
        return min(people, key=lambda seat: (seat.is_away, seat.joined or self.match.created))

    @property
    def round_shown(self) -> int:
        """Friends may still be reading a summary after one of them has asked for the next deal."""
        index, position = self.record.round_index, self.record.position
        has_read = not self.match.with_friends or self.me.summaries_read >= index
        has_bid = position.bids[self.me.position] is not None
        overdue = self._has_kept_us_waiting(self.me, SUMMARY_GRACE)
        return index if has_read or has_bid or overdue else index - 1

    @property
    def absentees(self) -> list[Seat]:
        """The people whose seats can be handed to a computer, the one being waited for first."""
        if not (self.match.with_friends and self.in_play):
            return []
        others = (seat for seat in self.seats if seat != self.me and not seat.plays_itself)
        absent = (s for s in others if s.is_away or self._has_kept_us_waiting(s, IDLE_AFTER))
        return sorted(absent, key=lambda seat: seat.position != self.record.position.to_act)

    @property
    def stamp(self) -> str:
        """Differs whenever this seat's page would. Some things change by the clock alone."""
        if not self.match.with_friends:
            return str(self.match.revision)
        if self.record.is_finished:
            return f"final-{self.match.rematch_id is not None}"
        if self.in_play and self.round_shown < len(self.record.results):
            # A summary is not redrawn under its reader for each of the others' bids.
            return f"summary-{self.round_shown}-{self.is_my_turn}"
        away = sum(seat.is_away << seat.position for seat in self.seats)
        return f"{self.match.revision}-{away}-{len(self.absentees)}"

    def _has_kept_us_waiting(self, seat: Seat, patience: timedelta) -> bool:
        is_to_act = self.record.position.to_act == seat.position
        return is_to_act and timezone.now() - self.match.updated > patience


def read_match(match: Match, seats: list[Seat]) -> Record:
    record = Record(match)
    with reading(match):
        seated = [seat.position for seat in seats] == list(range(record.options.players))
        if match.level not in LEVELS or (record.rounds and not seated):
            raise ValueError("The seats do not fit the options.")
    return record


@contextmanager
def rearranging(match_id: UUID) -> Iterator[None]:
    """Change a match's seats, one request at a time, and then tell those who are watching."""
    with transaction.atomic():
        # Writing the row locks it, on either database.
        Match.objects.filter(pk=match_id).update(revision=F("revision") + 1)
        yield
    live.announce(match_id)
