"""Starting a match against computers."""

from collections.abc import Iterable
from dataclasses import asdict
from uuid import UUID, uuid4

from django.db import transaction

from game.engine import Options
from game.matches.moves import play_pending_bot_moves
from game.matches.record import MatchRecord
from game.models import OVER, Match, Seat
from game.players import names
from game.players.devices import lock_players


def start_solo(
    player_id: int,
    options: Options,
    level: str,
    replacing: Iterable[UUID],
    form_id: UUID | None = None,
) -> Match:
    """A form that is sent again finds the match that it made, unless that is over."""
    if form_id is None or Match.objects.filter(pk=form_id, status__in=OVER).exists():
        form_id = uuid4()
    match = Match(pk=form_id, options=asdict(options), level=level)
    seats = [Seat(match=match, position=0, name=names.SOLO_NAME, player_id=player_id)]
    for position, name in enumerate(names.COMPUTERS[: options.players - 1], start=1):
        seats.append(Seat(match=match, position=position, name=name))
    record = MatchRecord(match)
    record.deal_next()
    play_pending_bot_moves(record, seats, level)
    for name, value in record.as_fields().items():
        setattr(match, name, value)
    with transaction.atomic():
        lock_players(player_id)
        if made := Match.objects.filter(pk=match.pk).first():
            return made
        old = Match.objects.filter(pk__in=replacing, status=Match.Status.PLAYING)
        old.update(status=Match.Status.ABANDONED)
        match.save(force_insert=True)
        for seat in seats:
            seat.save()
    return match
