"""After a match: its report, and its shared replay."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.errors import BusyError, TooManyError
from game.matches import replay_links
from game.matches.record import read_match
from game.matches.seated import SeatedMatch
from game.shared.links import link_page
from game.shared.requests import Request, page_or_fragment, with_seat
from game.shared.seats import sheet_of
from game.shared.sheet import Sheet

from . import analysis
from .display import ReviewStep, costliest
from .views import step_asked, verdicts_in


@require_safe
@with_seat
def report(request: Request, seated: SeatedMatch) -> HttpResponse:
    """While rounds are missing, the page asks for one more at a time and shows its progress."""
    pause = None
    if "more" in request.GET:
        try:
            analysis.analyse_one_more(seated, request.visitor.address)
        except (BusyError, TooManyError) as refusal:
            pause = refusal
    reviews = analysis.analysed_rounds(seated)
    graded = [verdict for stored in reviews for verdict in verdicts_in(seated, stored)]
    context = {
        "had_friends": sum(seat.is_person for seat in seated.seats) > 1,
        "url": seated.url,
        "sheet": sheet_of(seated),
        "done": len(reviews),
        "rounds": len(seated.record.results),
        "pause": pause,
        "retry_seconds": min(pause.retry_after, 60) if pause else 0,
        "is_shared": bool(seated.me.replay_key),
        "lost_bidding": sum(each.choice.cost for each in graded if each.choice.is_bid),
        "lost_playing": sum(each.choice.cost for each in graded if not each.choice.is_bid),
        "worst": costliest(graded, most=5),
        "stand_ins": sum(
            len(seated.record.stand_ins(stored.round_index, seated.me.position))
            for stored in reviews
        ),
        "my_total": seated.record.totals_after()[seated.me.position],
        "expert_total": sum(stored.expert_points or 0 for stored in reviews),
        "preferences": request.visitor.preferences,
    }
    return page_or_fragment(request, "game/coach/report.html", "analysis", context)


@require_POST
@with_seat
def share(request: Request, seated: SeatedMatch) -> HttpResponse:
    return link_page(
        request,
        reverse("replay", args=[replay_links.share(seated)]),
        title="Share this match",
        detail="Anyone with this link can watch the replay. It lets them do nothing else.",
        back=f"{seated.url}report/",
        withdraw=f"{seated.url}share/withdraw/",
    )


@require_POST
@with_seat
def withdraw(request: Request, seated: SeatedMatch) -> HttpResponse:
    replay_links.withdraw(seated.me.replay_key)
    messages.success(request, "Your link to the replay no longer works.")
    return redirect(f"{seated.url}report/")


@require_safe
@never_cache
def replay(request: Request, key: str, round_number: int | None = None) -> HttpResponse:
    match = replay_links.shared_match(key)
    seats = list(match.seats.all())
    record, names = read_match(match, seats), [seat.name for seat in seats]
    context: dict[str, Any] = {"url": reverse("replay", args=[key]), "is_replay": True}
    if round_number is None:
        context["sheet"] = Sheet(record.options, names, record.results)
        return render(request, "game/coach/replay.html", context)
    positions = analysis.finished_round(record, round_number - 1)
    context["step"] = ReviewStep(positions, step_asked(request, positions), names)
    context |= {"round_number": round_number, "rounds_finished": len(record.results)}
    return render(request, "game/coach/review.html", context)
