"""A new match for one person among computers."""

from game.models import Match, Seat
from game.players import names

from .moves import play_pending_bot_moves
from .record import MatchRecord

PLAYERS_SEAT = 0


def seat_and_deal(match: Match, player_id: int) -> list[Seat]:
    """Play up to the person's first bid. It stores nothing, so no lock waits on a computer."""
    record = MatchRecord(match)
    seats = [Seat(match=match, position=PLAYERS_SEAT, name=names.SOLO_NAME, player_id=player_id)]
    for position, name in enumerate(names.COMPUTERS[: record.options.players - 1], start=1):
        seats.append(Seat(match=match, position=position, name=name))
    record.deal_next()
    play_pending_bot_moves(record, seats, match.level)
    for name, value in record.as_fields().items():
        setattr(match, name, value)
    return seats


def store(match: Match, seats: list[Seat]) -> Match:
    match.save(force_insert=True)
    for seat in seats:
        seat.save()
    return match
