"""One person's place at one match, and the one way to load it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from game.engine import LEVELS
from game.errors import NotFoundError
from game.models import LostSeat, Match, Seat
from game.players.visitor import Visitor

from . import live
from .record import MatchRecord, reporting_damage

SUMMARY_GRACE = timedelta(seconds=15)
"""How long a person may stay on a summary once the others are waiting for their bid."""
IDLE_AFTER = timedelta(seconds=60)
NO_SEAT = {
    LostSeat.Reason.REMOVED: (
        "The host removed you from this table",
        "If that was a mistake, open their invite link again before the match starts.",
    ),
    LostSeat.Reason.LEFT: (
        "You left this table",
        "To sit down again, open its invite link before the match starts.",
    ),
    LostSeat.Reason.MOVED: (
        "Your seat moved to another device",
        "Play on there. To bring it back, choose “Move to another device” on that one.",
    ),
    None: (
        "This browser has no seat at this match",
        "A match opens only in the browser that played it, for as long as that keeps its cookies "
        "and its history. If a friend sent you this address, ask for the invite or replay link.",
    ),
}


@dataclass
class SeatedMatch:
    match: Match
    seats: list[Seat]
    me: Seat

    @classmethod
    def load(cls, match_id: UUID, visitor: Visitor, position: int | None = None) -> "SeatedMatch":
        """`position` chooses between seats, for a player who has several at one match."""
        match, seats = _match_and_seats(match_id)
        mine = seats_open_to(visitor, match, seats)
        if position is not None:
            mine = [seat for seat in mine if seat.position == position]
        if not mine:
            raise _no_seat(match, visitor.player_id)
        match.note_opened()
        return cls(match, seats, mine[0])

    def reloaded(self) -> "SeatedMatch":
        match, seats = _match_and_seats(self.match.pk)
        for seat in seats:
            if (seat.pk, seat.player_id) == (self.me.pk, self.me.player_id):
                return SeatedMatch(match, seats, seat)
        raise _no_seat(match, self.me.player_id)

    @property
    def url(self) -> str:
        return url_of(self.me, self.seats)

    @cached_property
    def record(self) -> MatchRecord:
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


def seats_open_to(visitor: Visitor, match: Match, seats: Sequence[Seat]) -> list[Seat]:
    """Linked devices may have sat at one table. Until it ends, each opens only its own seat."""
    mine = [seat for seat in seats if seat.player_id == visitor.player_id]
    if len(mine) < 2:
        return mine
    own = [seat for seat in mine if seat.pk in visitor.own_seats]
    return own + [seat for seat in mine if match.is_over and seat not in own]


def url_of(seat: Seat, seats: Sequence[Seat]) -> str:
    """The address of a match, which names the seat if its player has several there."""
    if sum(other.player_id == seat.player_id for other in seats) > 1:
        return reverse("table", args=[seat.match_id, seat.position])
    return reverse("table", args=[seat.match_id])


def _match_and_seats(match_id: UUID) -> tuple[Match, list[Seat]]:
    try:
        match = Match.objects.get(pk=match_id)
    except Match.DoesNotExist:
        raise NotFoundError(
            "There is no such match",
            "It was deleted, or its table closed before it started, or the address is wrong. "
            "Your own matches are on the home page and in History.",
        ) from None
    return match, list(match.seats.all())


def _no_seat(match: Match, player_id: int | None) -> NotFoundError:
    if match.seats.filter(player=player_id).count() > 1 and not match.is_over:
        return NotFoundError(
            "Your other devices have the seats at this table",
            "Each opens only its own until the match is over. Play on one of them.",
        )
    lost = match.lost_seats.filter(player=player_id).first()
    return NotFoundError(*NO_SEAT[LostSeat.Reason(lost.reason) if lost else None])


def note_lost_seat(seat: Seat, reason: LostSeat.Reason) -> None:
    seat.match.lost_seats.update_or_create(player=seat.player, defaults={"reason": reason})


def read_match(match: Match, seats: list[Seat]) -> MatchRecord:
    record = MatchRecord(match)
    with reporting_damage(match):
        seated = [seat.position for seat in seats] == list(range(record.options.players))
        if match.level not in LEVELS or (record.rounds and not seated):
            raise ValueError("The seats do not fit the options.")
    return record


@contextmanager
def lock_match(match_id: UUID) -> Iterator[None]:
    """Change a match's seats, one request at a time, and then tell those who are watching."""
    with transaction.atomic():
        # Writing the row locks it, on either database.
        Match.objects.filter(pk=match_id).update(revision=F("revision") + 1)
        yield
    live.announce(match_id)
