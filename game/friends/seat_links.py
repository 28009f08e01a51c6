"""Moving one seat to another device, by a link that works once."""

from game.errors import NotFoundError, RefusedError
from game.matches.access import note_lost_seat
from game.matches.seated import SeatedMatch
from game.matches.seating import lock_match
from game.models import LostSeat, Match, Seat, new_secret
from game.players.devices import lock_players


def seat_by_key(key: str) -> Seat:
    if (seat := Seat.objects.filter(key=key).first()) is None:
        raise NotFoundError(
            "This seat link no longer works",
            "It works once, unless it is withdrawn first. For a new one, choose "
            "“Move to another device” on the device that has the seat.",
        )
    return seat


def withdraw(seated: SeatedMatch) -> None:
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
