"""Who is at a friends' table, and who plays for those who are not."""

from datetime import timedelta

from django.shortcuts import get_object_or_404
from django.utils import timezone

from ..models import Match, Seat, new_secret
from . import lobby
from .refusals import RefusedError
from .sittings import Sitting, rearranging

NOTE_EVERY = timedelta(seconds=5)


def check_in(sitting: Sitting, on_purpose: bool = False) -> Sitting:
    """Note that this person is here, and give their seat back if they have returned.

    A page that was left open all along is no sign of a return, unless they act `on_purpose`.
    """
    me, now = sitting.me, timezone.now()
    if not sitting.match.with_friends:
        return sitting
    seat = Seat.objects.filter(pk=me.pk)
    has_left = me.last_seen is None
    if (me.is_away and not has_left) or (on_purpose and (me.stand_in or has_left)):
        with rearranging(sitting.match.pk):
            seat.update(last_seen=now, stand_in=False)
        return sitting.reloaded()
    if me.last_seen and now - me.last_seen > NOTE_EVERY:
        seat.update(last_seen=now)
        me.last_seen = now
    return sitting


def hand_to_computer(sitting: Sitting, seat_id: int) -> None:
    with rearranging(sitting.match.pk):
        if seat_id not in [seat.pk for seat in sitting.reloaded().absentees]:
            raise RefusedError("That seat doesn’t need a computer now.")
        Seat.objects.filter(pk=seat_id).update(stand_in=True)


def leave(sitting: Sitting) -> None:
    if not sitting.match.with_friends:
        raise RefusedError("Only a table of friends can be left.")
    with rearranging(sitting.match.pk):
        current = sitting.reloaded()
        if current.in_lobby:
            lobby.vacate(current, current.me)
        else:
            Seat.objects.filter(pk=current.me.pk).update(stand_in=current.in_play, last_seen=None)


def seat_by_key(key: str) -> Seat:
    return get_object_or_404(Seat.objects.select_related("match"), key=key)


def move_seat_here(seat: Seat, tokens: list[str]) -> Match:
    """Give the seat to this browser's newest token. The link is spent by its use."""
    with rearranging(seat.match_id):
        if seat.match.seats.filter(player__in=tokens).exclude(pk=seat.pk).exists():
            raise RefusedError("This browser already has another seat at that table.")
        Seat.objects.filter(pk=seat.pk, key=seat.key).update(player=tokens[-1], key=new_secret())
    return seat.match
