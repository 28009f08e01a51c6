"""Stored score cards, for games played with real cards."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import UUID, uuid4, uuid5

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.engine import Options
from game.engine.rules.scorekeeper import ScoreKeeper, fit_options
from game.errors import DamagedError, NotFoundError, RefusedError
from game.matches.record import reporting_damage
from game.models import NAME_LENGTH, DeletedScoreCard, ScoreCard, new_secret
from game.players.names import distinct, tidy

OFFERED_FOR = timedelta(days=7)
CARDS_FOR_NAMES = 20
LONGEST_NAME = NAME_LENGTH + 4  # room to tell equal names apart


@dataclass(frozen=True)
class LoadedScoreCard:
    card: ScoreCard
    names: list[str]
    keeper: ScoreKeeper

    @property
    def url(self) -> str:
        return self.card.get_absolute_url()


Edit = Callable[[LoadedScoreCard], LoadedScoreCard]


class NoSuchCardError(NotFoundError):
    def __init__(self) -> None:
        super().__init__(
            "This browser has no such score card",
            "It was deleted, or it is kept on another device. Yours are listed under "
            "“Keep score”. To follow someone else’s, ask them to tap “Share”.",
        )


def read(card: ScoreCard) -> LoadedScoreCard:
    with reporting_damage(card):
        names = msgspec.convert(card.names, list[str])
        keeper = msgspec.convert(card.sheet, ScoreKeeper)
        if len(names) != keeper.options.players:
            raise ValueError("The names do not fit the options.")
    return LoadedScoreCard(card, names, keeper)


def told_apart(names: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for number, name in enumerate(names, start=1):
        kept.append(distinct(tidy(name[:LONGEST_NAME]) or f"Player {number}", kept))
    return kept


def create(player_id: int, names: list[str], options: Options, form_id: UUID) -> ScoreCard:
    """The same form, filled in the same way, makes one card however often it is sent."""
    card_id = uuid5(form_id, ascii((names, options)))
    if DeletedScoreCard.objects.filter(pk=card_id).exists():
        card_id = uuid4()
    sheet = msgspec.to_builtins(ScoreKeeper(options, seating=tuple(range(options.players))))
    stored = {"names": told_apart(names), "sheet": sheet}
    return ScoreCard.objects.get_or_create(stored, pk=card_id, player_id=player_id)[0]


def create_again(loaded: LoadedScoreCard, form_id: UUID) -> ScoreCard:
    """The same rules and seats, without anybody who left."""
    keeper = loaded.keeper
    names = [loaded.names[player] for player in keeper.seating if not keeper.has_left(player)]
    options = fit_options(keeper.options, len(names), keeper.options.hand_sizes)
    return create(loaded.card.player_id, names, options, form_id)


def load(card_id: UUID, player_id: int) -> LoadedScoreCard:
    return read(_owned(ScoreCard.objects.all(), card_id, player_id))


def lock(card_id: UUID, player_id: int) -> LoadedScoreCard:
    return read(_owned(ScoreCard.objects.select_for_update(), card_id, player_id))


def _owned(cards: QuerySet[ScoreCard], card_id: UUID, player_id: int) -> ScoreCard:
    if (card := cards.filter(pk=card_id, player=player_id).first()) is None:
        raise NoSuchCardError
    card.note_opened()
    return card


def save(loaded: LoadedScoreCard) -> LoadedScoreCard:
    card = loaded.card
    card.names, card.sheet = told_apart(loaded.names), msgspec.to_builtins(loaded.keeper)
    card.revision += 1
    card.updated = timezone.now()
    card.save()
    return replace(loaded, names=card.names)


@transaction.atomic
def change(loaded: LoadedScoreCard, edit: Edit) -> LoadedScoreCard:
    """Apply an edit to the latest copy, so that two tabs never undo each other's entries."""
    latest = lock(loaded.card.pk, loaded.card.player_id)
    try:
        return save(edit(latest))
    except ValueError as error:
        raise RefusedError(str(error)) from error


def delete(card_id: UUID, player_id: int) -> None:
    _owned(ScoreCard.objects.all(), card_id, player_id).delete()


def watch(key: str) -> LoadedScoreCard:
    if (card := ScoreCard.objects.filter(watch_key=key).first()) is None:
        raise NotFoundError(
            "These scores are no longer shared",
            "The score card was deleted, or this link to it was withdrawn. "
            "Ask whoever keeps the score for a new link.",
        )
    card.note_opened()
    return read(card)


def withdraw_link(loaded: LoadedScoreCard) -> None:
    ScoreCard.objects.filter(pk=loaded.card.pk).update(watch_key=new_secret())


def newest_first(player_id: int) -> QuerySet[ScoreCard]:
    return ScoreCard.objects.filter(player=player_id).order_by("-updated", "pk")


def readable(cards: Iterable[ScoreCard]) -> Iterator[LoadedScoreCard]:
    for card in cards:
        with suppress(DamagedError):
            yield read(card)


def in_progress(player_id: int) -> LoadedScoreCard | None:
    """The card last written on, if that was lately and its game is not over."""
    lately = newest_first(player_id).filter(updated__gt=timezone.now() - OFFERED_FOR)
    return next((each for each in readable(lately[:1]) if each.keeper.current is not None), None)


def names_used(player_id: int) -> list[str]:
    cards = readable(newest_first(player_id)[:CARDS_FOR_NAMES])
    return list(dict.fromkeys(name for loaded in cards for name in loaded.names))
