"""A match from one person's seat. It holds every hand, so it never reaches a template."""

import re
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.functional import cached_property

from game.digests import digest
from game.models import Match, Seat
from game.players.visitor import Visitor

from . import access, news
from .groups import NextMatch, is_host_silent, next_match_for
from .guests import Guests, guests_at
from .record import MatchRecord, read_match

SUMMARY_GRACE = timedelta(seconds=15)
"""How long a person may stay on a summary once the others are waiting for their bid."""
IDLE_AFTER = timedelta(seconds=60)
REVISION_IN_STAMP = re.compile(r"([0-9]{1,9})-")
TO_ACT = "-to-act"
"""Ends the stamp of a page whose own move will be the next change."""


def load_seated(match_id: UUID, visitor: Visitor, position: int | None = None) -> "SeatedMatch":
    """`position` chooses between seats, for a player who has several at one match."""
    match, seats = access.match_and_seats(match_id)
    for seat in access.seats_open_to(visitor, match, seats):
        if position in (None, seat.position):
            return (SeatedWithFriends if match.with_friends else SeatedMatch)(match, seats, seat)
    raise access.no_seat_error(match, visitor.player_id)


@dataclass
class SeatedMatch:
    """One person among computers, so nothing happens until they act."""

    match: Match
    seats: list[Seat]
    me: Seat

    def reloaded(self) -> "SeatedMatch":
        match, seats = access.match_and_seats(self.match.pk)
        for seat in seats:
            if (seat.pk, seat.player_id) == (self.me.pk, self.me.player_id):
                return type(self)(match, seats, seat)
        raise access.no_seat_error(match, self.me.player_id)

    @cached_property
    def record(self) -> MatchRecord:
        return read_match(self.match, self.seats)

    @cached_property
    def url(self) -> str:
        return access.url_of(self.me, self.seats)

    @property
    def in_lobby(self) -> bool:
        return self.match.status == Match.Status.LOBBY

    @property
    def in_play(self) -> bool:
        return self.match.status == Match.Status.PLAYING

    @property
    def is_my_turn(self) -> bool:
        return self.in_play and self.me.position in self.record.waiting_for

    @property
    def awaited(self) -> list[Seat]:
        return [self.seats[seat] for seat in self.record.waiting_for] if self.in_play else []

    @cached_property
    def guests(self) -> Guests:
        return guests_at(self.match, self.seats)

    @cached_property
    def next_match(self) -> NextMatch | None:
        group_id = self.match.group_id
        return next_match_for(self.me, group_id) if group_id and self.match.is_over else None

    @property
    def round_shown(self) -> int:
        return self.record.round_index

    @property
    def absentees(self) -> list[Seat]:
        """The people whose seats can be handed to a computer, the one being waited for first."""
        return []

    @cached_property
    def stamp(self) -> str:
        """Differs whenever this seat's page would."""
        return str(self.match.revision)


class SeatedWithFriends(SeatedMatch):
    """Others act too, at their own speed, and some things change by the clock alone."""

    @property
    def round_shown(self) -> int:
        """A summary stays with its reader after a friend has asked for the next deal."""
        index, seat = self.record.round_index, self.me.position
        has_read = self.me.summaries_read >= index
        has_bid = self.record.position.bids[seat] is not None or seat in self.record.sealed
        overdue = self._has_kept_us_waiting(self.me, SUMMARY_GRACE)
        return index if has_read or has_bid or overdue else index - 1

    @property
    def absentees(self) -> list[Seat]:
        if not self.in_play:
            return []
        others = (seat for seat in self.seats if seat != self.me and not seat.plays_itself)
        absent = (s for s in others if s.is_away or self._has_kept_us_waiting(s, IDLE_AFTER))
        return sorted(absent, key=lambda seat: seat.position not in self.record.waiting_for)

    @cached_property
    def stamp(self) -> str:
        said, votes = news.latest(self.match), [seat.wants_to_end for seat in self.seats]
        company = digest(self.guests, said, votes)
        if self.match.is_over:
            return f"final-{self.next_match.state if self.next_match else 'none'}-{company}"
        if self.in_play and self.round_shown < len(self.record.results):
            # A summary is not redrawn under its reader for each of the others' bids.
            return f"summary-{self.round_shown}-{self.is_my_turn}-{company}"
        away = sum(seat.is_away << seat.position for seat in self.seats)
        overdue = is_host_silent(self.seats) if self.in_lobby else len(self.absentees)
        moves_next = self.is_my_turn and not self.record.position.bids_are_hidden
        return f"{self.match.revision}-{away}-{overdue:d}-{company}{TO_ACT if moves_next else ''}"

    def _has_kept_us_waiting(self, seat: Seat, patience: timedelta) -> bool:
        is_long = timezone.now() - self.match.updated > patience
        return is_long and seat.position in self.record.waiting_for
