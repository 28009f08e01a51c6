"""Hints, the review of a round, and trying it again."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..display import words
from ..display.review import Step, Verdict, costliest, verdicts
from ..display.table import Table
from ..engine import Phase, Round
from ..forms import PracticeForm
from ..models import Review
from ..services import coach
from ..services.refusals import BusyError, RefusedError, TooManyError
from ..services.sittings import Sitting
from .common import Request, cleaned, names_for, number, read_or_post, seated
from .pages import show


@require_safe
@seated
def hint(request: Request, sitting: Sitting) -> HttpResponse:
    try:
        return show(request, sitting, advice=coach.hint(sitting, request.visitor.address))
    except RefusedError as refusal:
        return show(request, sitting, notice=f"No hint. {refusal}")


@require_safe
@never_cache
@seated
def pointer(request: Request, sitting: Sitting, round_number: int) -> HttpResponse:
    """The choice most worth a look, for a round's summary."""
    stored = None
    with suppress(BusyError, TooManyError):
        stored = coach.review_unless_busy(sitting, round_number - 1, request.visitor.address)
    if stored is None or not stored.choices:
        return HttpResponse(status=204)
    context = {"url": sitting.url, "worst": costliest(verdicts_in(sitting, stored), most=1)}
    return render(request, "game/verdict.html#pointer", context)


@require_safe
@never_cache
@seated
def review(request: Request, sitting: Sitting, round_number: int) -> HttpResponse:
    index = round_number - 1
    positions = coach.finished_round(sitting.record, index)
    try:
        graded, notice = (
            verdicts_in(sitting, coach.review(sitting, index, request.visitor.address)),
            "",
        )
    except (BusyError, TooManyError) as refusal:
        graded, notice = [], f"No grades yet. {refusal}"
    names, seat = names_for(sitting.seats, sitting.me), sitting.me.position
    stand_ins = sitting.record.stand_ins(index, seat)
    context = {
        "sitting": sitting,
        "step": Step(positions, step_asked(request, positions), names, seat, graded, stand_ins),
        "round_number": round_number,
        "rounds_finished": len(sitting.record.results),
        "url": sitting.url,
        "notice": notice,
        "preferences": request.visitor.preferences,
    }
    return render(request, "game/review.html", context)


@read_or_post
@never_cache
@seated
def practice(request: Request, sitting: Sitting, round_number: int) -> HttpResponse:
    """A GET starts again from move `from` of the real round, and each POST adds a move."""
    index = round_number - 1
    record, seat = sitting.record, sitting.me.position
    real = coach.finished_round(record, index)[-1]
    start = max(0, number(request.GET, "from"))
    line = [move for _, move in real.history[:start]]
    seen = len(line)
    if request.method == "POST":
        posted = cleaned(PracticeForm(request.POST))
        line, seen = [*posted["line"], posted["move"]], len(posted["line"])
    positions = coach.practise(sitting, index, line, request.visitor.address)
    views = [position.view(seat) for position in positions[seen:]]
    names, last = names_for(sitting.seats, sitting.me), positions[-1]
    context: dict[str, Any] = {
        "table": Table(views, index, names, record.totals_after(index)),
        "url": sitting.url,
        "practice": {
            "line": " ".join(str(move) for _, move in last.history),
            "step": start // len(names),
            "real_points": real.scores()[seat],
        },
        "preferences": request.visitor.preferences,
    }
    if last.phase is Phase.OVER:
        context["practice"]["points"] = last.scores()[seat]
        context["verdict"] = words.round_verdict(last.bids[seat] or 0, last.taken[seat])
    return render(request, "game/table.html#table" if request.htmx else "game/table.html", context)


def step_asked(request: Request, positions: Sequence[Round]) -> int:
    step = number(request.GET, "trick", default=0)
    if not 0 <= step <= positions[0].hand_size:
        raise Http404
    return step


def verdicts_in(sitting: Sitting, stored: Review) -> list[Verdict]:
    choices = coach.choices_in(stored, sitting.match)
    return verdicts(choices, stored.round_index, len(sitting.seats))
