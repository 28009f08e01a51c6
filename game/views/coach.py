"""Hints, reviews, practice, the report on a match, and its shared replay."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ..display import words
from ..display.review import Step, Verdict, costliest, verdicts
from ..display.sheet import Sheet
from ..display.table import Table
from ..engine import Phase, Round
from ..forms import PracticeForm
from ..models import Match, Review
from ..services import coach
from ..services.refusals import BusyError, RefusedError, TooManyError
from ..services.sittings import Sitting, read_match
from ..services.visitors import Visitor
from .common import Request, address, cleaned, names_for, number, read_or_post, seated
from .pages import sheet_of, show
from .sharing import link_page


@require_safe
def hint(request: Request, match_id: UUID) -> HttpResponse:
    sitting = seated(request, match_id)
    try:
        return show(request, sitting, advice=coach.hint(sitting, address(request)))
    except RefusedError as refusal:
        return show(request, sitting, notice=f"No hint. {refusal}")


@require_safe
@never_cache
def pointer(request: Request, match_id: UUID, round_number: int) -> HttpResponse:
    """The choice most worth a look, for a round's summary."""
    sitting, stored = seated(request, match_id), None
    with suppress(BusyError, TooManyError):
        stored = coach.review_unless_busy(sitting, round_number - 1, address(request))
    if stored is None or not stored.choices:
        return HttpResponse(status=204)
    context = {"match": sitting.match, "worst": costliest(_verdicts(sitting, stored), most=1)}
    return render(request, "game/verdict.html#pointer", context)


@require_safe
@never_cache
def review(request: Request, match_id: UUID, round_number: int) -> HttpResponse:
    sitting, index = seated(request, match_id), round_number - 1
    positions = coach.finished_round(sitting.record, index)
    try:
        graded, notice = _verdicts(sitting, coach.review(sitting, index, address(request))), ""
    except (BusyError, TooManyError) as refusal:
        graded, notice = [], f"No grades yet. {refusal}"
    names, seat = names_for(sitting.seats, sitting.me), sitting.me.position
    stand_ins = sitting.record.stand_ins(index, seat)
    context = {
        "sitting": sitting,
        "step": Step(positions, _step(request, positions), names, seat, graded, stand_ins),
        "round_number": round_number,
        "rounds_finished": len(sitting.record.results),
        "url": sitting.match.get_absolute_url(),
        "notice": notice,
        "preferences": Visitor(request.session).preferences,
    }
    return render(request, "game/review.html", context)


@read_or_post
@never_cache
def practice(request: Request, match_id: UUID, round_number: int) -> HttpResponse:
    """A GET starts again from move `from` of the real round, and each POST adds a move."""
    sitting, index = seated(request, match_id), round_number - 1
    record, seat = sitting.record, sitting.me.position
    real = coach.finished_round(record, index)[-1]
    start = max(0, number(request.GET, "from"))
    line = [move for _, move in real.history[:start]]
    seen = len(line)
    if request.method == "POST":
        posted = cleaned(PracticeForm(request.POST))
        line, seen = [*posted["line"], posted["move"]], len(posted["line"])
    positions = coach.practise(sitting, index, line, address(request))
    views = [position.view(seat) for position in positions[seen:]]
    names, last = names_for(sitting.seats, sitting.me), positions[-1]
    context: dict[str, Any] = {
        "table": Table(views, index, names, record.totals_after(index)),
        "url": sitting.match.get_absolute_url(),
        "practice": {
            "line": " ".join(str(move) for _, move in last.history),
            "step": start // len(names),
            "real_points": real.scores()[seat],
        },
        "preferences": Visitor(request.session).preferences,
    }
    if last.phase is Phase.OVER:
        context["practice"]["points"] = last.scores()[seat]
        context["verdict"] = words.round_verdict(last.bids[seat] or 0, last.taken[seat])
    return render(request, "game/table.html#table" if request.htmx else "game/table.html", context)


@require_safe
@never_cache
def report(request: Request, match_id: UUID) -> HttpResponse:
    """While rounds are missing, the page asks for one more at a time and shows its progress."""
    sitting, is_busy = seated(request, match_id), False
    if "more" in request.GET:
        try:
            coach.analyse_one_more(sitting, address(request))
        except BusyError:
            is_busy = True
    reviews = coach.analysed_rounds(sitting)
    graded = [verdict for stored in reviews for verdict in _verdicts(sitting, stored)]
    context = {
        "match": sitting.match,
        "url": sitting.match.get_absolute_url(),
        "sheet": sheet_of(sitting),
        "done": len(reviews),
        "rounds": len(sitting.record.results),
        "is_busy": is_busy,
        "lost_bidding": sum(each.choice.cost for each in graded if each.choice.is_bid),
        "lost_playing": sum(each.choice.cost for each in graded if not each.choice.is_bid),
        "worst": costliest(graded, most=5),
        "stand_ins": sum(
            len(sitting.record.stand_ins(stored.round_index, sitting.me.position))
            for stored in reviews
        ),
        "my_total": sitting.record.totals_after()[sitting.me.position],
        "expert_total": sum(stored.expert_points or 0 for stored in reviews),
        "preferences": Visitor(request.session).preferences,
    }
    template = "game/report.html#analysis" if request.htmx else "game/report.html"
    return render(request, template, context)


@require_POST
def share(request: Request, match_id: UUID) -> HttpResponse:
    sitting = seated(request, match_id)
    return link_page(
        request,
        reverse("replay", args=[coach.share(sitting)]),
        title="Share this match",
        detail="Anyone with this link can watch the replay. It lets them do nothing else.",
        back=reverse("report", args=[match_id]),
    )


@require_safe
def replay(request: Request, key: str, round_number: int | None = None) -> HttpResponse:
    match = get_object_or_404(Match, replay_key=key, status=Match.Status.FINISHED)
    seats = list(match.seats.all())
    record, names = read_match(match, seats), names_for(seats, me=None)
    context: dict[str, Any] = {"url": reverse("replay", args=[key]), "is_replay": True}
    if round_number is None:
        context["sheet"] = Sheet(record.options, names, record.results)
        return render(request, "game/replay.html", context)
    positions = coach.finished_round(record, round_number - 1)
    context["step"] = Step(positions, _step(request, positions), names)
    context |= {"round_number": round_number, "rounds_finished": len(record.results)}
    return render(request, "game/review.html", context)


def _step(request: Request, positions: Sequence[Round]) -> int:
    step = number(request.GET, "trick", default=0)
    if not 0 <= step <= positions[0].hand_size:
        raise Http404
    return step


def _verdicts(sitting: Sitting, stored: Review) -> list[Verdict]:
    choices = coach.choices_in(stored, sitting.match)
    return verdicts(choices, stored.round_index, len(sitting.seats))
