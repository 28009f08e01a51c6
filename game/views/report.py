"""After a match: its report, and its shared replay."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ..display.review import Step, costliest
from ..display.sheet import Sheet
from ..services import coach, replays
from ..services.refusals import BusyError, TooManyError
from ..services.sittings import Sitting, read_match
from .coach import step_asked, verdicts_in
from .common import Request, names_for, seated
from .pages import sheet_of
from .sharing import link_page


@require_safe
@never_cache
@seated
def report(request: Request, sitting: Sitting) -> HttpResponse:
    """While rounds are missing, the page asks for one more at a time and shows its progress."""
    pause = None
    if "more" in request.GET:
        try:
            coach.analyse_one_more(sitting, request.visitor.address)
        except (BusyError, TooManyError) as refusal:
            pause = refusal
    reviews = coach.analysed_rounds(sitting)
    graded = [verdict for stored in reviews for verdict in verdicts_in(sitting, stored)]
    context = {
        "match": sitting.match,
        "url": sitting.url,
        "sheet": sheet_of(sitting),
        "done": len(reviews),
        "rounds": len(sitting.record.results),
        "pause": pause,
        "retry_seconds": min(pause.retry_after, 60) if pause else 0,
        "is_shared": bool(sitting.me.replay_key),
        "lost_bidding": sum(each.choice.cost for each in graded if each.choice.is_bid),
        "lost_playing": sum(each.choice.cost for each in graded if not each.choice.is_bid),
        "worst": costliest(graded, most=5),
        "stand_ins": sum(
            len(sitting.record.stand_ins(stored.round_index, sitting.me.position))
            for stored in reviews
        ),
        "my_total": sitting.record.totals_after()[sitting.me.position],
        "expert_total": sum(stored.expert_points or 0 for stored in reviews),
        "preferences": request.visitor.preferences,
    }
    template = "game/report.html#analysis" if request.htmx else "game/report.html"
    return render(request, template, context)


@require_POST
@seated
def share(request: Request, sitting: Sitting) -> HttpResponse:
    return link_page(
        request,
        reverse("replay", args=[replays.share(sitting)]),
        title="Share this match",
        detail="Anyone with this link can watch the replay. It lets them do nothing else.",
        back=f"{sitting.url}report/",
        withdraw=f"{sitting.url}share/withdraw/",
    )


@require_POST
@seated
def withdraw(request: Request, sitting: Sitting) -> HttpResponse:
    replays.withdraw(sitting.me.replay_key)
    messages.success(request, "Your link to the replay no longer works.")
    return redirect(f"{sitting.url}report/")


@require_safe
@never_cache
def replay(request: Request, key: str, round_number: int | None = None) -> HttpResponse:
    match = replays.shared_match(key)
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
