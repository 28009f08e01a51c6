"""Deleting a player's history: everything of theirs but the matches that they are playing."""

import time
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from game.matches import news, replay_links
from game.matches.seating import lock_match, vacate
from game.models import (
    OVER,
    DeviceLink,
    Group,
    Guest,
    LostSeat,
    Match,
    Review,
    RuleSet,
    ScoreCard,
    Seat,
)
from game.players import devices
from game.players.signals import deleting_history

FORMER_PLAYER = "Former player"
BATCH = 25
PAUSE_SECONDS = 0.02


def delete_history(player_id: int) -> None:
    """Links go first. If it is cut short, asking again finishes the job."""
    DeviceLink.objects.filter(player=player_id).delete()
    RuleSet.objects.filter(player=player_id).delete()
    devices.forget_name(player_id)
    deleting_history.send(None, player_id=player_id)
    groups = _groups_visited(player_id)
    for batch in in_batches(Match.objects.filter(group__in=groups).exclude(news=[])):
        news.erase(batch)
    seats = Seat.objects.filter(player=player_id)
    for seat_id, match_id in seats.filter(match__status=Match.Status.LOBBY).values_list(
        "pk", "match"
    ):
        _leave_lobby(match_id, seat_id)
    has_left = Q(match__status=Match.Status.PLAYING, match__with_friends=True, last_seen=None)
    for batch in in_batches(seats.filter(Q(match__status__in=OVER) | has_left)):
        _give_up(batch)
    for batch in in_batches(ScoreCard.objects.filter(player=player_id)):
        batch.delete()
    _leave_groups(player_id)
    for batch in in_batches(Group.objects.filter(pk__in=groups, members=None, matches=None)):
        batch.delete()


def in_batches(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """A few rows at a time, with gaps in which other people's moves are saved."""
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        if start:
            time.sleep(PAUSE_SECONDS)
        yield rows.filter(pk__in=ids[start : start + BATCH])


def _groups_visited(player_id: int) -> set[Any]:
    """To be asked while the rows that say so are still there."""
    return {
        *Group.objects.filter(members=player_id).values_list("pk", flat=True),
        *Guest.objects.filter(player=player_id).values_list("group", flat=True),
        *Seat.objects.filter(player=player_id).values_list("match__group", flat=True),
        *LostSeat.objects.filter(player=player_id).values_list("match__group", flat=True),
    }


def _leave_groups(player_id: int) -> None:
    """All but those where they are playing now."""
    playing = Seat.objects.filter(player=player_id).exclude(match__group=None)
    memberships = Group.members.through.objects.filter(player=player_id)
    memberships.exclude(group__in=playing.values("match__group")).delete()
    for owned in (Guest, LostSeat):
        owned.objects.filter(player=player_id).delete()


def _leave_lobby(match_id: UUID, seat_id: int) -> None:
    with lock_match(match_id):
        if seat := Seat.objects.filter(pk=seat_id, match__status=Match.Status.LOBBY).first():
            vacate(seat)


@transaction.atomic
def _give_up(batch: QuerySet[Seat]) -> None:
    """Friends keep their copy of a shared match, with a computer's seat where this one was."""
    matches = Match.objects.filter(pk__in=list(batch.values_list("match", flat=True)))
    matches.update(news=[], revision=F("revision") + 1)  # locks them, and redraws friends' pages
    # Read only now. Had they just come back, a computer would be left to move, with none asked to.
    seats = list(batch)
    replay_links.withdraw(*(seat.replay_key for seat in seats))
    Review.objects.filter(seat__in=seats).delete()
    # Another browser that asked for one of these seats did so under its name.
    claimed = batch.filter(match__group=OuterRef("group"), name=OuterRef("name"))
    Guest.objects.filter(Exists(claimed)).delete()
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(
        player=None,
        name=FORMER_PLAYER,
        face=None,
        search_name="",
        key=None,
        joined=None,
        last_seen=None,
    )
    people = Seat.objects.filter(match=OuterRef("pk"), player__isnull=False)
    matches.exclude(Exists(people)).only("pk").delete()
