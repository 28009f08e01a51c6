"""After a match: its report, and its shared replay."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ..display.review import Step, costliest
from ..display.sheet import Sheet
from ..models import Match
from ..services import coach
from ..services.refusals import BusyError
from ..services.sittings import read_match
from ..services.visitors import Visitor
from .coach import step_asked, verdicts_in
from .common import Request, address, names_for, seated
from .pages import sheet_of
from .sharing import link_page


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
    graded = [verdict for stored in reviews for verdict in verdicts_in(sitting, stored)]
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
    context["step"] = Step(positions, step_asked(request, positions), names)
    context |= {"round_number": round_number, "rounds_finished": len(record.results)}
    return render(request, "game/review.html", context)
