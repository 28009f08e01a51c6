"""Who is at a friends' table, and who plays for those who are not."""

from datetime import timedelta

from django.utils import timezone

from game.errors import NotFoundError, RefusedError
from game.friends import lobby
from game.models import LostSeat, Match, Seat, new_secret
from game.players.devices import lock_players
from game.storage import optional_write

from .seated import SeatedMatch, lock_match, note_lost_seat

NOTE_EVERY = timedelta(seconds=5)


def check_in(seated: SeatedMatch, on_purpose: bool = False) -> SeatedMatch:
    """Note that this person is here, and give their seat back if they have returned.

    A page that was left open all along is no sign of a return, unless they act `on_purpose`.
    """
    me, now = seated.me, timezone.now()
    if not seated.match.with_friends:
        return seated
    seat = Seat.objects.filter(pk=me.pk)
    has_left = me.last_seen is None
    if (me.is_away and not has_left) or (on_purpose and (me.stand_in or has_left)):
        with optional_write(), lock_match(seated.match.pk):
            seat.update(last_seen=now, stand_in=False)
        return seated.reloaded()
    if me.last_seen and now - me.last_seen > NOTE_EVERY:
        with optional_write():
            seat.update(last_seen=now)
        me.last_seen = now
    return seated


def hand_to_computer(seated: SeatedMatch, seat_id: int) -> None:
    with lock_match(seated.match.pk):
        if seat_id not in [seat.pk for seat in seated.reloaded().absentees]:
            raise RefusedError("That seat doesn’t need a computer now.")
        Seat.objects.filter(pk=seat_id).update(stand_in=True)


def leave(seated: SeatedMatch) -> None:
    if not seated.match.with_friends:
        raise RefusedError("Only a table of friends can be left.")
    with lock_match(seated.match.pk):
        current = seated.reloaded()
        if current.in_lobby:
            note_lost_seat(current.me, LostSeat.Reason.LEFT)
            lobby.vacate(current, current.me)
        else:
            Seat.objects.filter(pk=current.me.pk).update(stand_in=current.in_play, last_seen=None)


def seat_by_key(key: str) -> Seat:
    if (seat := Seat.objects.filter(key=key).first()) is None:
        raise NotFoundError(
            "This seat link no longer works",
            "It works once, unless it is withdrawn first. For a new one, choose "
            "“Move to another device” on the device that has the seat.",
        )
    return seat


def withdraw_seat_link(seated: SeatedMatch) -> None:
    Seat.objects.filter(pk=seated.me.pk).exclude(key=None).update(key=new_secret())


def move_seat_here(key: str, player_id: int) -> Match:
    """Give the seat to this player. The link is spent by its use."""
    with lock_match(seat_by_key(key).match_id):
        lock_players(player_id)
        seat = seat_by_key(key)
        if seat.match.seats.filter(player=player_id).exclude(pk=seat.pk).exists():
            raise RefusedError("This browser already has another seat at that table.")
        note_lost_seat(seat, LostSeat.Reason.MOVED)
        seat.match.lost_seats.filter(player=player_id).delete()
        Seat.objects.filter(pk=seat.pk).update(player=player_id, key=new_secret())
    return seat.match
