"""Starting a match against computers."""

from collections.abc import Iterable
from dataclasses import asdict
from uuid import UUID

from django.db import transaction

from game.engine import Options
from game.matches.moves import play_pending_bot_moves
from game.matches.record import MatchRecord
from game.models import Match, Seat
from game.players import names


def start_solo(player_id: int, options: Options, level: str, replacing: Iterable[UUID]) -> Match:
    match = Match(options=asdict(options), level=level)
    seats = [Seat(match=match, position=0, name=names.SOLO_NAME, player_id=player_id)]
    for position, name in enumerate(names.COMPUTERS[: options.players - 1], start=1):
        seats.append(Seat(match=match, position=position, name=name))
    record = MatchRecord(match)
    record.deal_next()
    play_pending_bot_moves(record, seats, level)
    for name, value in record.as_fields().items():
        setattr(match, name, value)
    with transaction.atomic():
        old = Match.objects.filter(pk__in=replacing, status=Match.Status.PLAYING)
        old.update(status=Match.Status.ABANDONED)
        match.save(force_insert=True)
        for seat in seats:
            seat.save()
    return match
