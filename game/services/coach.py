"""Hints, reviews and practice. A review is worked out once and kept."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from django.http import Http404

from ..engine import (
    Advice,
    Bot,
    IllegalMoveError,
    Move,
    Round,
    View,
    advise,
    make_bot,
    parse_move,
)
from ..engine.coach.grading import COACH_SEED, GradedChoice, grade_choices, score_in_seat
from ..models import Match, Review
from ..storage import optional_write
from . import limits, priority
from .records import Record, reading
from .refusals import RefusedError
from .sittings import Sitting

StoredChoice = tuple[int, str, list[tuple[str, float, float, float]]]
"""The ply, the move made, and each legal move with its points, chance and noise."""


def finished_round(record: Record, index: int) -> list[Round]:
    """The only way to every hand of a round, so an unfinished one cannot be shown."""
    if not 0 <= index < len(record.results):
        raise Http404
    return record.positions(index)


def hint(sitting: Sitting, address: str) -> list[Advice]:
    if not sitting.match.hints:
        raise RefusedError("Hints are off at this table.")
    if not sitting.is_my_turn:
        raise RefusedError("Hints are for your own turn.")
    _count_analysis(address)
    view = sitting.record.position.view(sitting.me.position)
    earlier = list(sitting.record.before(sitting.record.round_index))
    return priority.in_background(lambda: advise(view, COACH_SEED, earlier=earlier))


def review(sitting: Sitting, index: int, address: str) -> Review:
    positions = finished_round(sitting.record, index)
    if stored := sitting.me.reviews.filter(round_index=index).first():
        return stored
    _count_analysis(address)
    stand_ins = sitting.record.stand_ins(index, sitting.me.position)
    grades = grade_choices(
        positions, sitting.me.position, stand_ins, list(sitting.record.before(index))
    )
    graded = priority.in_background(lambda: _grade_patiently(grades))
    choices = [
        (c.ply, str(c.move), [(str(a.move), a.points, a.chance, a.noise) for a in c.advice])
        for c in graded
    ]
    defaults = {"choices": choices, "cost": sum(choice.cost for choice in graded)}
    with optional_write():
        Review.objects.get_or_create(seat=sitting.me, round_index=index, defaults=defaults)
    return Review(seat=sitting.me, round_index=index, **defaults)


def _count_analysis(address: str) -> None:
    with optional_write():
        limits.spend("analyse", address)


def review_unless_busy(sitting: Sitting, index: int, address: str) -> Review | None:
    finished_round(sitting.record, index)
    if priority.is_busy():
        return sitting.me.reviews.filter(round_index=index).first()
    return review(sitting, index, address)


def _grade_patiently(grades: Iterator[GradedChoice]) -> list[GradedChoice]:
    graded = []
    for choice in grades:
        graded.append(choice)
        priority.give_way()
    return graded


def choices_in(stored: Review, match: Match) -> list[GradedChoice]:
    with reading(match):
        return [
            GradedChoice(
                ply, parse_move(move), tuple(Advice(parse_move(m), *rest) for m, *rest in advice)
            )
            for ply, move, advice in msgspec.convert(stored.choices, list[StoredChoice])
        ]


def analysed_rounds(sitting: Sitting) -> list[Review]:
    """The reviews that are ready for a finished match's report."""
    if not sitting.record.is_finished:
        raise Http404
    return list(sitting.me.reviews.exclude(expert_points=None).order_by("round_index"))


def analyse_one_more(sitting: Sitting, address: str) -> None:
    """Review the next round that the report lacks, and let Expert play it in this seat."""
    done = {each.round_index for each in analysed_rounds(sitting)}
    index = next((i for i in range(len(sitting.record.results)) if i not in done), None)
    if index is None:
        return
    stored = review(sitting, index, address)
    _count_analysis(address)
    opening, *_, finished = sitting.record.positions(index)
    expert, others = (
        _Patient(make_bot(level, COACH_SEED, sitting.record.before(index)))
        for level in ("expert", sitting.match.level)
    )
    points = priority.in_background(
        lambda: score_in_seat(finished, opening, sitting.me.position, expert, others)
    )
    graded = {"choices": stored.choices, "cost": stored.cost, "expert_points": points}
    Review.objects.update_or_create(seat=sitting.me, round_index=index, defaults=graded)


@dataclass(frozen=True)
class _Patient:
    bot: Bot

    def choose(self, view: View) -> Move:
        priority.give_way()
        return self.bot.choose(view)


def practise(sitting: Sitting, index: int, line: list[Move], address: str) -> list[Round]:
    """A finished round's deal, played along `line` and then on to this seat's next turn.

    The line travels in the page, so practice stores nothing.
    """
    positions = finished_round(sitting.record, index)[:1]
    try:
        for move in line:
            positions.append(positions[-1].after(move))
    except IllegalMoveError as error:
        raise RefusedError(str(error)) from error
    _count_analysis(address)
    bot = make_bot(sitting.match.level, COACH_SEED, sitting.record.before(index))
    while (actor := positions[-1].to_act) is not None and actor != sitting.me.position:
        positions.append(positions[-1].after(bot.choose(positions[-1].view(actor))))
    return positions
