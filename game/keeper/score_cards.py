"""Stored score cards, for games played with real cards."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.engine import IllegalMoveError, Options
from game.engine.rules.scorekeeper import ScoreKeeper
from game.errors import DamagedError, NotFoundError, RefusedError
from game.matches.record import reporting_damage
from game.models import ScoreCard, new_secret
from game.players.names import distinct

MOST_LISTED = 20


@dataclass(frozen=True)
class LoadedScoreCard:
    card: ScoreCard
    names: list[str]
    keeper: ScoreKeeper


def read(card: ScoreCard) -> LoadedScoreCard:
    with reporting_damage(card):
        names = msgspec.convert(card.names, list[str])
        keeper = msgspec.convert(card.sheet, ScoreKeeper)
        if len(names) != keeper.options.players:
            raise ValueError("The names do not fit the options.")
    return LoadedScoreCard(card, names, keeper)


def create(player_id: int, names: list[str], options: Options) -> ScoreCard:
    told_apart: list[str] = []
    for name in names:
        told_apart.append(distinct(name, told_apart))
    keeper = ScoreKeeper(options, seating=tuple(range(options.players)))
    sheet = msgspec.to_builtins(keeper)
    return ScoreCard.objects.create(player_id=player_id, names=told_apart, sheet=sheet)


def load(card_id: UUID, player_id: int) -> LoadedScoreCard:
    return read(_owned(ScoreCard.objects.all(), card_id, player_id))


def watch(key: str) -> LoadedScoreCard:
    if (card := ScoreCard.objects.filter(watch_key=key).first()) is None:
        raise NotFoundError(
            "These scores are no longer shared",
            "The score card was deleted, or this link to it was withdrawn. "
            "Ask whoever loaded the score for a new link.",
        )
    card.note_opened()
    return read(card)


def withdraw_link(loaded: LoadedScoreCard) -> None:
    ScoreCard.objects.filter(pk=loaded.card.pk).update(watch_key=new_secret())


def recent(player_id: int) -> Iterator[LoadedScoreCard]:
    for card in ScoreCard.objects.filter(player=player_id).order_by("-updated")[:MOST_LISTED]:
        with suppress(DamagedError):
            yield read(card)


def _owned(cards: QuerySet[ScoreCard], card_id: UUID, player_id: int) -> ScoreCard:
    if (card := cards.filter(pk=card_id, player=player_id).first()) is None:
        raise NotFoundError(
            "This browser has no such score card",
            "It was deleted, or it is loaded on another device. Yours are listed under "
            "“Keep score”. To follow someone else’s, ask them to tap “Share”.",
        )
    card.note_opened()
    return card


@transaction.atomic
def change(loaded: LoadedScoreCard, edit: Callable[[ScoreKeeper], ScoreKeeper]) -> LoadedScoreCard:
    """Apply an edit to the latest copy, so that two tabs never undo each other's entries."""
    card = _owned(ScoreCard.objects.select_for_update(), loaded.card.pk, loaded.card.player_id)
    try:
        card.sheet = msgspec.to_builtins(edit(read(card).keeper))
    except IllegalMoveError as error:
        raise RefusedError(str(error)) from error
    card.revision += 1
    card.updated = timezone.now()
    card.save()
    return read(card)
