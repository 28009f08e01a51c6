"""Which lessons a player has finished."""

from collections.abc import Collection
from typing import Any

from django.dispatch import receiver

from game.models import FinishedLesson
from game.players.signals import deleting_history, merging_players

from .course import LESSONS
from .lesson import Lesson


def finished_by(player_id: int) -> set[str]:
    return set(FinishedLesson.objects.filter(player=player_id).values_list("slug", flat=True))


def note_finished(player_id: int, lesson: Lesson) -> None:
    FinishedLesson.objects.get_or_create(player_id=player_id, slug=lesson.slug)


def next_lesson(finished: Collection[str]) -> Lesson | None:
    """The one after the furthest that is finished, so that a skipped lesson stays skipped."""
    done = max((n for n, each in enumerate(LESSONS, 1) if each.slug in finished), default=0)
    return next(iter(LESSONS[done:]), None)


@receiver(merging_players)
def merge(owner_id: int, player_id: int, **signal: Any) -> None:
    theirs = FinishedLesson.objects.filter(player=player_id)
    theirs.exclude(slug__in=finished_by(owner_id)).update(player=owner_id)


@receiver(deleting_history)
def forget(player_id: int, **signal: Any) -> None:
    FinishedLesson.objects.filter(player=player_id).delete()
