"""Gathering friends before a match."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace

from django.db import transaction
from django.utils import timezone

from ..engine import Options
from ..engine.rules.laws import left_of
from ..models import Match, Seat, new_secret
from . import names
from .records import Scores
from .refusals import RefusedError
from .sittings import Sitting, rearranging

SPARE_POSITION = 99  # lets two seats swap without ever sharing a position


class TableFullError(RefusedError):
    title = "This table is full"


class TableStartedError(RefusedError):
    title = "This match has already started"


class UnknownTableError(RefusedError):
    status = 404
    title = "This table is unknown"


@transaction.atomic
def create_table(token: str, name: str, options: Options, level: str) -> Match:
    match = Match.objects.create(
        options=asdict(options),
        level=level,
        with_friends=True,
        hints=False,
        invite_key=new_secret(),
    )
    _seat_in_order(match, [_person(match, token, name, others=[])], options.players)
    return match


def invited_to(key: str) -> Match:
    if (match := Match.objects.filter(invite_key=key).first()) is None:
        raise UnknownTableError("Check that the whole link was copied, or ask for a new one.")
    return match


def free_seat(match: Match, seats: list[Seat]) -> Seat:
    if match.status != Match.Status.LOBBY:
        raise TableStartedError("When the table plays again, this same link will let you join.")
    if (seat := next((seat for seat in seats if not seat.is_person), None)) is None:
        raise TableFullError("Every seat is taken. The host can add seats, up to seven.")
    return seat


def join(match: Match, token: str, name: str) -> None:
    with rearranging(match.pk):
        match = invited_to(match.invite_key or "")
        seats = list(match.seats.all())
        if any(seat.player == token for seat in seats):
            return
        free = free_seat(match, seats)
        people = [seat.name for seat in seats if seat.is_person]
        seats[free.position] = _person(match, token, name, others=people)
        free.delete()
        _seat_in_order(match, seats, len(seats))


def set_options(sitting: Sitting, options: Options, level: str, hints: bool) -> Options:
    """Returns what was saved, since a table never has fewer seats than people."""
    with _as_host(sitting) as current:
        seats = current.seats
        people = sum(seat.is_person for seat in seats)
        options = replace(options, players=max(options.players, people))
        while len(seats) > options.players:
            seats.remove(last := next(seat for seat in reversed(seats) if not seat.is_person))
            last.delete()
        _seat_in_order(current.match, seats, options.players)
        match = Match.objects.filter(pk=current.match.pk)
        match.update(options=asdict(options), level=level, hints=hints)
    return options


def move_seat(sitting: Sitting, seat_id: int, places: int) -> None:
    with _as_host(sitting) as current:
        seat = _person_at(current, seat_id)
        other = current.seats[left_of(seat.position, len(current.seats), places)]
        steps = ((seat, SPARE_POSITION), (other, seat.position), (seat, other.position))
        for moved, position in steps:
            Seat.objects.filter(pk=moved.pk).update(position=position)


def remove(sitting: Sitting, seat_id: int) -> None:
    with _as_host(sitting) as current:
        if (seat := _person_at(current, seat_id)) == current.me:
            raise RefusedError("To give up your own seat, leave the table.")
        vacate(current, seat)


def vacate(sitting: Sitting, seat: Seat) -> None:
    """Give a seat in the lobby back to a computer. The last person out closes the table."""
    if sum(other.is_person for other in sitting.seats) == 1:
        sitting.match.delete()
        return
    sitting.seats[seat.position] = Seat(match=sitting.match)
    seat.delete()
    _seat_in_order(sitting.match, sitting.seats, len(sitting.seats))


def start(sitting: Sitting) -> None:
    with _as_host(sitting) as current:
        current.record.deal_next()
        match = Match.objects.filter(pk=current.match.pk)
        match.update(**current.record.as_fields(), updated=timezone.now())


def play_again(sitting: Sitting) -> Match:
    """The lobby of the group's next match, which takes over the invite link."""
    with rearranging(sitting.match.pk):
        current = sitting.reloaded()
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
        seats = [_kept(seat, match, current.me) for seat in current.seats]
        _seat_in_order(match, seats, Scores(match).options.players)
        return match


def _kept(seat: Seat, match: Match, me: Seat) -> Seat:
    if not seat.is_person or (seat.last_seen is None and seat != me):
        return Seat(match=match)
    return Seat(
        match=match,
        name=seat.name,
        player=seat.player,
        key=new_secret(),
        joined=seat.joined,
        last_seen=seat.last_seen,
    )


@contextmanager
def _as_host(sitting: Sitting) -> Iterator[Sitting]:
    with rearranging(sitting.match.pk):
        current = sitting.reloaded()
        if not current.in_lobby:
            raise RefusedError("The match has already started.")
        if current.me != current.host:
            raise RefusedError("Only the host can do that.")
        yield current


def _person(match: Match, token: str, name: str, others: list[str]) -> Seat:
    now = timezone.now()
    name = names.distinct(name, [*others, "You"])
    return Seat(match=match, name=name, player=token, key=new_secret(), joined=now, last_seen=now)


def _person_at(sitting: Sitting, seat_id: int) -> Seat:
    for seat in sitting.seats:
        if seat.pk == seat_id and seat.is_person:
            return seat
    raise RefusedError("That person is no longer at the table.")


def _seat_in_order(match: Match, seats: list[Seat], players: int) -> None:
    """Save `seats` in this order, with computers after them to make up the number."""
    taken = [seat.name for seat in seats if seat.is_person]
    for position in range(players):
        seat = seats[position] if position < len(seats) else Seat(match=match)
        seat.position = position
        if not seat.is_person:
            seat.name = names.computer_name(taken)
            taken.append(seat.name)
        seat.save(update_fields=["position", "name"] if seat.pk else None)
