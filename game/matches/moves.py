"""Starting a match and moving it on. Solo play and friends' tables share all of this."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from game.engine import IllegalMoveError, Move, Options, Phase, make_bot
from game.errors import RefusedError
from game.models import Match, Seat
from game.players import names

from . import live, priority
from .record import MatchRecord
from .seated import SeatedMatch

STALE = "The table had already moved on. This is how it stands now."


def start_solo(
    player_id: int, options: Options, level: str, replacing: Iterable[Match] = ()
) -> Match:
    match = Match(options=asdict(options), level=level)
    seats = [Seat(match=match, position=0, name=names.SOLO_NAME, player_id=player_id)]
    for position, name in enumerate(names.COMPUTERS[: options.players - 1], start=1):
        seats.append(Seat(match=match, position=position, name=name))
    record = MatchRecord(match)
    record.deal_next()
    _let_computers_play(record, seats, level)
    _copy_to(match, record.as_fields())
    with transaction.atomic():
        old = Match.objects.filter(pk__in=[each.pk for each in replacing])
        old.filter(status=Match.Status.PLAYING).update(status=Match.Status.ABANDONED)
        match.save(force_insert=True)
        seats[0].save()
        Seat.objects.bulk_create(seats[1:])
    return match


def make_move(seated: SeatedMatch, turn: int, move: Move) -> None:
    """Make the move that was chosen at `turn`, and let the computers answer."""
    if turn != seated.match.turn or not seated.in_play:
        raise RefusedError(STALE)
    if not seated.is_my_turn:
        raise RefusedError("It isn’t your turn.")
    try:
        seated.record.play(move)
    except IllegalMoveError as error:
        raise RefusedError(str(error)) from error
    if not _advance(seated):
        raise RefusedError(STALE)


def next_round(seated: SeatedMatch, turn: int) -> SeatedMatch:
    """Leave the summary that was shown at `turn`, dealing unless a friend already has."""
    record, friends = seated.record, seated.match.with_friends
    if not seated.in_play or turn != record.first_turn(len(record.results)) - 1:
        raise RefusedError(STALE)
    if friends:
        seated.me.summaries_read = len(record.results)
        seated.me.save(update_fields=["summaries_read"])
    if record.position.phase is Phase.OVER:
        record.deal_next()
        if _advance(seated):
            return seated
    if not friends:
        raise RefusedError(STALE)
    return seated.reloaded()


def carry_on(seated: SeatedMatch) -> SeatedMatch:
    """Make any moves that are owed by computers, as after a seat is handed to one."""
    to_act = seated.record.position.to_act if seated.in_play else None
    if to_act is None or not seated.seats[to_act].plays_itself or _advance(seated):
        return seated
    return seated.reloaded()


def _advance(seated: SeatedMatch) -> bool:
    """Think outside any transaction, then write only if nobody else has moved meanwhile."""
    match, record = seated.match, seated.record
    with priority.move_in_progress():
        _let_computers_play(record, seated.seats, match.level)
        fields = record.as_fields() | {"updated": timezone.now()}
        unchanged = Match.objects.filter(pk=match.pk, turn=match.turn, status=match.status)
        if not unchanged.update(**fields, revision=F("revision") + 1):
            return False
    _copy_to(match, fields)
    match.revision += 1
    live.announce(match.pk)
    return True


def _let_computers_play(record: MatchRecord, seats: list[Seat], level: str) -> None:
    bot = make_bot(level, earlier=record.before(record.round_index))
    while (to_act := record.position.to_act) is not None and seats[to_act].plays_itself:
        record.play(bot.choose(record.position.view(to_act)), seats[to_act].stand_in)


def _copy_to(match: Match, fields: dict[str, Any]) -> None:
    for name, value in fields.items():
        setattr(match, name, value)
