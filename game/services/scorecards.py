"""Stored score cards, for games played with real cards."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

import msgspec
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from ..engine import IllegalMoveError, Options
from ..engine.rules.scorekeeper import ScoreKeeper
from ..models import ScoreCard
from .names import distinct
from .records import reading
from .refusals import DamagedError, RefusedError

MOST_LISTED = 20


@dataclass(frozen=True)
class Kept:
    card: ScoreCard
    names: list[str]
    keeper: ScoreKeeper


def read(card: ScoreCard) -> Kept:
    with reading(card):
        names = msgspec.convert(card.names, list[str])
        keeper = msgspec.convert(card.sheet, ScoreKeeper)
        if len(names) != keeper.options.players:
            raise ValueError("The names do not fit the options.")
    return Kept(card, names, keeper)


def create(token: str, names: list[str], options: Options) -> ScoreCard:
    told_apart: list[str] = []
    for name in names:
        told_apart.append(distinct(name, told_apart))
    keeper = ScoreKeeper(options, seating=tuple(range(options.players)))
    sheet = msgspec.to_builtins(keeper)
    return ScoreCard.objects.create(player=token, names=told_apart, sheet=sheet)


def load(card_id: UUID, tokens: list[str]) -> Kept:
    return read(get_object_or_404(ScoreCard, pk=card_id, player__in=tokens))


def watch(key: str) -> Kept:
    return read(get_object_or_404(ScoreCard, watch_key=key))


def recent(tokens: list[str]) -> Iterator[Kept]:
    for card in ScoreCard.objects.filter(player__in=tokens).order_by("-updated")[:MOST_LISTED]:
        with suppress(DamagedError):
            yield read(card)


@transaction.atomic
def change(kept: Kept, edit: Callable[[ScoreKeeper], ScoreKeeper]) -> Kept:
    """Apply an edit to the latest copy, so that two tabs never undo each other's entries."""
    card = get_object_or_404(ScoreCard.objects.select_for_update(), pk=kept.card.pk)
    try:
        card.sheet = msgspec.to_builtins(edit(read(card).keeper))
    except IllegalMoveError as error:
        raise RefusedError(str(error)) from error
    card.revision += 1
    card.updated = timezone.now()
    card.save()
    return read(card)
