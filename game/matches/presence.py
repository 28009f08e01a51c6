"""Who is at a friends' table, and who plays for those who are not."""

from datetime import timedelta

from django.utils import timezone

from game.errors import RefusedError
from game.models import Seat
from game.storage import optional_write

from . import live
from .moves import advance_and_save
from .seated import SeatedMatch

NOTE_EVERY = timedelta(seconds=5)


def check_in(seated: SeatedMatch, on_purpose: bool = False) -> SeatedMatch:
    """Note that this person is here, and give their seat back if they have returned.

    A page that was left open all along is no sign of a return, unless they act `on_purpose`.
    """
    if not seated.match.with_friends:
        return seated
    me, now = seated.me, timezone.now()
    has_left = me.last_seen is None
    if (me.is_away and not has_left) or (on_purpose and (me.stand_in or has_left)):
        with optional_write():
            _take_seat_back(seated)
        return seated.reloaded()
    if me.last_seen and now - me.last_seen > NOTE_EVERY:
        with optional_write():
            Seat.objects.filter(pk=me.pk).exclude(last_seen=None).update(last_seen=now)
        me.last_seen = now
    return seated


def _take_seat_back(seated: SeatedMatch) -> None:
    while True:
        seated.me.last_seen, seated.me.stand_in = timezone.now(), False
        if advance_and_save(seated, seated.me):
            return
        seated = seated.reloaded()


def hand_to_computer(seated: SeatedMatch, seat_id: int) -> SeatedMatch:
    while True:
        seat = next((seat for seat in seated.absentees if seat.pk == seat_id), None)
        if seat is None:
            raise RefusedError("That seat doesn’t need a computer now.")
        seat.stand_in = True
        if advance_and_save(seated, seat):
            return seated
        seated = seated.reloaded()


def leave(seated: SeatedMatch) -> None:
    """Leave a match that has started. A computer plays the seat until they come back."""
    while True:
        seated.me.last_seen, seated.me.stand_in = None, seated.in_play
        if advance_and_save(seated, seated.me):
            return
        seated = seated.reloaded()


def wait_for_change(seated: SeatedMatch, stamp: str) -> SeatedMatch | None:
    """The long poll: the match once it differs from a page's `stamp`, or None after a while."""
    if seated.stamp == stamp and live.wait_for_change(seated.match):
        seated = seated.reloaded()
    return None if seated.stamp == stamp else seated
