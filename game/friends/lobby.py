"""Gathering friends before a match."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace

from django.db import transaction
from django.utils import timezone

from game.engine import Options
from game.engine.rules.laws import left_of
from game.errors import NotFoundError, RefusedError
from game.matches import presence
from game.matches.access import note_lost_seat
from game.matches.moves import advance_and_save
from game.matches.record import MatchScores
from game.matches.seated import SeatedMatch
from game.matches.seating import lock_match, seat_in_order, vacate
from game.models import LostSeat, Match, Seat, new_secret
from game.players import names
from game.players.devices import lock_players

SPARE_POSITION = 99  # lets two seats swap without ever sharing a position


class TableFullError(RefusedError):
    title = "This table is full"


class TableStartedError(RefusedError):
    title = "This match has already started"


@transaction.atomic
def create_table(player_id: int, name: str, options: Options, level: str) -> Match:
    match = Match.objects.create(
        options=asdict(options),
        level=level,
        with_friends=True,
        hints=False,
        invite_key=new_secret(),
    )
    seat_in_order(match, [_person(match, player_id, name, others=[])], options.players)
    return match


def invited_to(key: str) -> Match:
    if (match := Match.objects.filter(invite_key=key).first()) is None:
        raise NotFoundError(
            "This table is unknown",
            "It has closed, or its invite was withdrawn, or part of the link is missing. "
            "Ask for a new link.",
        )
    return match


def free_seat(match: Match, seats: list[Seat]) -> Seat:
    if match.status != Match.Status.LOBBY:
        raise TableStartedError("When the table plays again, this same link will let you join.")
    if (seat := next((seat for seat in seats if not seat.is_person), None)) is None:
        raise TableFullError("Every seat is taken. The host can add seats, up to seven.")
    return seat


def join(match: Match, player_id: int, name: str) -> None:
    with lock_match(match.pk):
        lock_players(player_id)
        match = invited_to(match.invite_key or "")
        seats = list(match.seats.all())
        if any(seat.player_id == player_id for seat in seats):
            return
        free = free_seat(match, seats)
        people = [seat.name for seat in seats if seat.is_person]
        seats[free.position] = _person(match, player_id, name, others=people)
        free.delete()
        match.lost_seats.filter(player=player_id).delete()
        seat_in_order(match, seats, len(seats))


def set_options(seated: SeatedMatch, options: Options, level: str, hints: bool) -> Options:
    """Returns what was saved, since a table never has fewer seats than people."""
    with _as_host(seated) as current:
        seats = current.seats
        people = sum(seat.is_person for seat in seats)
        options = replace(options, players=max(options.players, people))
        while len(seats) > options.players:
            seats.remove(last := next(seat for seat in reversed(seats) if not seat.is_person))
            last.delete()
        seat_in_order(current.match, seats, options.players)
        match = Match.objects.filter(pk=current.match.pk)
        match.update(options=asdict(options), level=level, hints=hints)
    return options


def move_seat(seated: SeatedMatch, seat_id: int, places: int) -> None:
    with _as_host(seated) as current:
        seat = _person_at(current, seat_id)
        other = current.seats[left_of(seat.position, len(current.seats), places)]
        steps = ((seat, SPARE_POSITION), (other, seat.position), (seat, other.position))
        for moved, position in steps:
            Seat.objects.filter(pk=moved.pk).update(position=position)


def remove(seated: SeatedMatch, seat_id: int) -> None:
    with _as_host(seated) as current:
        if (seat := _person_at(current, seat_id)) == current.me:
            raise RefusedError("To give up your own seat, leave the table.")
        note_lost_seat(seat, LostSeat.Reason.REMOVED)
        vacate(seat)


def withdraw_invite(seated: SeatedMatch) -> None:
    """The old link stops working, and a new one takes its place."""
    if not seated.match.invite_key:
        raise RefusedError("This match has no invite link.")
    if seated.me != seated.host:
        raise RefusedError("Only the host can do that.")
    with lock_match(seated.match.pk):
        match = Match.objects.filter(pk=seated.match.pk, invite_key=seated.match.invite_key)
        match.update(invite_key=new_secret())


def start(seated: SeatedMatch) -> None:
    while True:
        seated = seated.reloaded()
        _check_host(seated)
        seated.record.deal_next()
        if advance_and_save(seated):
            return


def leave(seated: SeatedMatch) -> None:
    if not seated.match.with_friends:
        raise RefusedError("Only a table of friends can be left.")
    with lock_match(seated.match.pk):
        seated = seated.reloaded()
        if seated.in_lobby:
            note_lost_seat(seated.me, LostSeat.Reason.LEFT)
            vacate(seated.me)
            return
    presence.leave(seated)


def play_again(seated: SeatedMatch) -> Match:
    """The lobby of the group's next match, which takes over the invite link."""
    with lock_match(seated.match.pk):
        current = seated.reloaded()
        old = current.match
        if old.status != Match.Status.FINISHED:
            raise RefusedError("This match isn’t over yet.")
        if old.rematch:
            return old.rematch
        invite_key, old.invite_key = old.invite_key, None
        old.save(update_fields=["invite_key"])
        old.rematch = match = Match.objects.create(
            options=old.options,
            level=old.level,
            hints=old.hints,
            with_friends=True,
            invite_key=invite_key or new_secret(),
        )
        old.save(update_fields=["rematch"])
        # One seat for each player, even if two of their devices sat at the last table.
        staying = {seat.player_id: seat for seat in current.seats if seat.last_seen}
        staying[current.me.player_id] = current.me
        seats = [
            _copy_of(seat, match) if seat in staying.values() else Seat(match=match)
            for seat in current.seats
        ]
        seat_in_order(match, seats, MatchScores(match).options.players)
        return match


def _copy_of(seat: Seat, match: Match) -> Seat:
    return Seat(
        match=match,
        name=seat.name,
        player_id=seat.player_id,
        key=new_secret(),
        joined=seat.joined,
        last_seen=seat.last_seen,
    )


@contextmanager
def _as_host(seated: SeatedMatch) -> Iterator[SeatedMatch]:
    with lock_match(seated.match.pk):
        current = seated.reloaded()
        _check_host(current)
        yield current


def _check_host(seated: SeatedMatch) -> None:
    if not seated.in_lobby:
        raise RefusedError("The match has already started.")
    if seated.me != seated.host:
        raise RefusedError("Only the host can do that.")


def _person(match: Match, player_id: int, name: str, others: list[str]) -> Seat:
    now = timezone.now()
    name = names.distinct(name, [*others, "You"])
    return Seat(
        match=match, name=name, player_id=player_id, key=new_secret(), joined=now, last_seen=now
    )


def _person_at(seated: SeatedMatch, seat_id: int) -> Seat:
    for seat in seated.seats:
        if seat.pk == seat_id and seat.is_person:
            return seat
    raise RefusedError("That person is no longer at the table.")
