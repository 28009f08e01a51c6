"""Steps, by which phones and plain forms change a card. docs/keeping-score.md has the protocol."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Annotated, Any, NamedTuple
from uuid import UUID

import msgspec

from game import engine_words
from game.engine import Options
from game.errors import RefusedError
from game.models import DeletedScoreCard, ScoreCard
from game.players import limits
from game.players.names import cut, tidy
from game.players.visitor import Visitor

from . import score_cards
from .fields import Fields, from_fields, to_fields
from .score_cards import LoadedScoreCard

MOST_STEPS = 50
"""In one request."""
MOST_WRITERS = 500
"""Remembered by one card. A forgotten writer's step still cannot overwrite anything."""


PLAIN_FORM = ""
"""The writer of a form's step, which needs no number: the form says what it saw."""


class Change(msgspec.Struct):
    key: str
    was: Any
    value: Any


class Step(msgspec.Struct):
    """One tap. A writer is one load of a page, and numbers its steps upwards."""

    writer: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{16}\Z")]
    number: Annotated[int, msgspec.Meta(ge=1, le=2**31)]
    changes: list[Change]


class CardFromPhone(msgspec.Struct):
    rules: str
    """As the query of a link to the rules."""
    fields: Fields
    title: str = ""
    group: UUID | None = None
    members: list[int | None] = []


class Upload(msgspec.Struct):
    steps: Annotated[list[Step], msgspec.Meta(max_length=MOST_STEPS)]
    revision: int | None = None
    """Of the snapshot that the steps were taken on."""
    new: CardFromPhone | None = None


class Refusal(NamedTuple):
    writer: str
    number: int
    reason: str


class Outcome(NamedTuple):
    loaded: LoadedScoreCard
    steps_taken: int
    refusal: Refusal | None


def is_known(card_id: UUID) -> bool:
    models = (ScoreCard, DeletedScoreCard)
    return any(model.objects.filter(pk=card_id).exists() for model in models)


def gone(card_ids: Collection[UUID], visitor: Visitor) -> list[UUID]:
    """Those that were deleted or are not this player's, which a phone must not keep.

    A card that was never heard of is not among them: it may be waiting to be sent. Nor is any card
    another's to a request with no cookie, which may be its owner's.
    """
    others = ScoreCard.objects.filter(pk__in=card_ids).exclude(player=visitor.player_id)
    if not (visitor.keys.own or visitor.device):
        others = others.none()
    deleted = DeletedScoreCard.objects.filter(pk__in=card_ids)
    return [*others.values_list("pk", flat=True), *deleted.values_list("pk", flat=True)]


def create(card_id: UUID, visitor: Visitor, new: CardFromPhone, rules: Options) -> None:
    """Store a card that began on a phone."""
    try:
        names, keeper = from_fields(new.fields, rules)
    except ValueError as error:
        raise RefusedError(engine_words.refusal(error)) from error
    title = cut(tidy(new.title), score_cards.TITLE_LENGTH)
    made = score_cards.NewCard(names, keeper, title, new.group, new.members[: len(names)])
    score_cards.store_new(card_id, visitor, made)


def apply(loaded: LoadedScoreCard, steps: Sequence[Step]) -> Outcome:
    """Apply steps in order and once each, as far as the first that needs the keeper's decision.

    The card is rebuilt with no lock held, and stored unless it has changed meanwhile.
    """
    if steps:
        limits.count("sync", str(loaded.card.player_id))
    while True:
        fields, writers = to_fields(loaded.names, loaded.keeper), dict(loaded.card.writers)
        taken, changed, refusal = _as_far_as_sound(loaded, fields, _new(steps, fields, writers))
        if not taken:
            return Outcome(loaded, 0, refusal)
        for step in taken:
            writers.pop(step.writer, None)  # so that the latest writers come last
            writers[step.writer] = step.number
        writers.pop(PLAIN_FORM, None)
        changed.card.writers = list(writers.items())[-MOST_WRITERS:]
        if saved := score_cards.save(changed):
            return Outcome(saved, len(taken), refusal)
        loaded = score_cards.reloaded(loaded)


def step_between(before: LoadedScoreCard, after: LoadedScoreCard) -> Step:
    """What a plain form has done to a card."""
    old, new = (to_fields(each.names, each.keeper) for each in (before, after))
    keys = (key for key in old | new if old.get(key) != new.get(key))
    return Step(PLAIN_FORM, 1, [Change(key, old.get(key), new.get(key)) for key in keys])


def _new(steps: Sequence[Step], fields: Fields, writers: dict[str, int]) -> list[Step]:
    """Those not yet applied, up to the first that would overwrite something unseen."""
    new, fields, writers = [], dict(fields), dict(writers)
    for step in steps:
        if step.number <= writers.get(step.writer, 0):
            continue
        # The phone sees the same disagreement in the reply, and asks which is right.
        if any(fields.get(each.key) not in (each.was, each.value) for each in step.changes):
            break
        fields |= {each.key: each.value for each in step.changes}
        writers[step.writer] = step.number
        new.append(step)
    return new


def _as_far_as_sound(
    loaded: LoadedScoreCard, fields: Fields, steps: list[Step]
) -> tuple[list[Step], LoadedScoreCard, Refusal | None]:
    """One rebuild if the steps make a sound card. If not, halving finds a step that breaks it."""
    sound, unsound, refusal = 0, len(steps) + 1, None
    count, changed = len(steps), loaded
    while count > sound:
        values = {each.key: each.value for step in steps[:count] for each in step.changes}
        try:
            names, keeper = from_fields(fields | values, loaded.keeper.options)
            sound, changed = count, replace(loaded, names=names, keeper=keeper)
        except ValueError as error:
            last = steps[count - 1]
            unsound, refusal = count, Refusal(last.writer, last.number, engine_words.refusal(error))
        count = (sound + unsound) // 2
    return steps[:sound], changed, refusal
