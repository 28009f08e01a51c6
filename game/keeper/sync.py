"""Applying the steps that a phone has kept. docs/keeping-score.md describes the protocol."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction

from game.engine import Options
from game.errors import RefusedError
from game.models import DeletedScoreCard, ScoreCard

from . import score_cards
from .fields import Fields, from_fields, to_fields
from .score_cards import LoadedScoreCard

MOST_STEPS = 50
"""In one request."""
MOST_WRITERS = 500
"""Remembered by one card. A forgotten writer's step still cannot overwrite anything."""


class Change(msgspec.Struct):
    key: str
    was: Any
    value: Any


class Step(msgspec.Struct):
    """One tap. A writer is one load of a page, and numbers its steps upwards."""

    writer: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{16}\Z")]
    number: Annotated[int, msgspec.Meta(ge=1, le=2**31)]
    changes: list[Change]


class NewCard(msgspec.Struct):
    rules: str
    """As the query of a link to the rules."""
    fields: Fields


class Upload(msgspec.Struct):
    steps: Annotated[list[Step], msgspec.Meta(max_length=MOST_STEPS)]
    revision: int | None = None
    """Of the snapshot that the steps were taken on."""
    new: NewCard | None = None


class Refusal(NamedTuple):
    writer: str
    number: int
    reason: str


def is_known(card_id: UUID) -> bool:
    models = (ScoreCard, DeletedScoreCard)
    return any(model.objects.filter(pk=card_id).exists() for model in models)


def gone(card_ids: Collection[UUID], player_id: int) -> list[UUID]:
    """Those that were deleted or are not this player's, which a phone must not keep.

    A card that was never heard of is not among them: it may be waiting to be sent.
    """
    others = ScoreCard.objects.filter(pk__in=card_ids).exclude(player=player_id)
    deleted = DeletedScoreCard.objects.filter(pk__in=card_ids)
    return [*others.values_list("pk", flat=True), *deleted.values_list("pk", flat=True)]


@transaction.atomic
def create(card_id: UUID, player_id: int, fields: Fields, rules: Options) -> None:
    """Store a card that began on a phone, unless it has been stored or deleted before."""
    try:
        names, keeper = from_fields(fields, rules)
    except ValueError as error:
        raise RefusedError(str(error)) from error
    stored = {"names": score_cards.told_apart(names), "sheet": msgspec.to_builtins(keeper)}
    card, is_new = ScoreCard.objects.get_or_create(stored | {"player_id": player_id}, pk=card_id)
    # Checked afterwards, since a deletion may finish while the row is being written.
    if is_new and DeletedScoreCard.objects.filter(pk=card.pk).exists():
        transaction.set_rollback(True)


@transaction.atomic
def apply(card_id: UUID, player_id: int, upload: Upload) -> tuple[LoadedScoreCard, Refusal | None]:
    """Apply steps in order and once each, as far as the first that needs the keeper's decision."""
    loaded = before = score_cards.lock(card_id, player_id)
    if loaded.card.revision < (upload.revision or 0):
        return loaded, None  # a backup was restored, and the phone must first send what that lost
    writers: dict[str, int] = dict(loaded.card.writers)
    refusal = None
    for step in upload.steps:
        if step.number <= writers.get(step.writer, 0):
            continue
        fields = to_fields(loaded.names, loaded.keeper)
        # The phone sees the same disagreement in the reply, and asks which is right.
        if any(fields.get(each.key) not in (each.was, each.value) for each in step.changes):
            break
        try:
            changed = fields | {each.key: each.value for each in step.changes}
            names, keeper = from_fields(changed, loaded.keeper.options)
        except ValueError as error:
            refusal = Refusal(step.writer, step.number, str(error))
            break
        loaded = replace(loaded, names=names, keeper=keeper)
        writers.pop(step.writer, None)  # so that the latest writers come last
        writers[step.writer] = step.number
    if loaded is not before:
        loaded.card.writers = list(writers.items())[-MOST_WRITERS:]
        loaded = score_cards.save(loaded)
    return loaded, refusal
