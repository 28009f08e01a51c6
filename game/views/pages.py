"""Rendering a match as one seat sees it, as a whole page or as htmx's fragment."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.http import urlencode
from django_htmx.http import HttpResponseClientRefresh

from ..display import words
from ..display.sheet import Sheet
from ..display.table import Table
from ..engine import Advice, Options, Phase
from ..forms import TableForm
from ..models import Seat
from ..services import play, presence
from ..services.refusals import DamagedError, RefusedError
from ..services.sittings import Sitting
from ..services.visitors import Visitor
from .common import Request, names_for, number, seated
from .sharing import shared_link


def act(
    request: Request, match_id: UUID, action: Callable[[Sitting], Sitting | None]
) -> HttpResponse:
    """Do something at a table. Whether or not it is allowed, the reply is the true position."""
    sitting = presence.check_in(seated(request, match_id), on_purpose=True)
    notice = ""
    try:
        sitting = action(sitting) or sitting.reloaded()
    except DamagedError:
        raise
    except RefusedError as refusal:
        sitting, notice = sitting.reloaded(), str(refusal)
    if request.htmx:
        return show(request, sitting, notice)
    if notice:
        messages.warning(request, notice)
    return redirect(sitting.match)


def show(
    request: Request, sitting: Sitting, notice: str = "", advice: Sequence[Advice] = ()
) -> HttpResponse:
    sitting = play.carry_on(sitting)
    page = "lobby" if sitting.in_lobby else "table"
    if request.htmx and request.htmx.target not in (page, None):
        return HttpResponseClientRefresh()  # the match has started since the page was loaded
    context = {
        "sitting": sitting,
        "match": sitting.match,
        "url": sitting.match.get_absolute_url(),
        "rules_query": rules_query(sitting.record.options) if not request.htmx else "",
        "notice": notice,
        **(_lobby(request, sitting) if sitting.in_lobby else _table(request, sitting, advice)),
    }
    template = f"game/{page}.html#{page}" if request.htmx else f"game/{page}.html"
    response = render(request, template, context)
    add_never_cache_headers(response)
    patch_vary_headers(response, ["HX-Request"])
    return response


def sheet_of(sitting: Sitting, rounds: int | None = None) -> Sheet:
    record, names = sitting.record, names_for(sitting.seats, sitting.me)
    return Sheet(record.options, names, record.results[:rounds], sitting.me.position)


def rules_query(options: Options) -> str:
    """The query that makes the rules page and the grid show these rules."""
    standard = asdict(Options())
    changed = {name: value for name, value in asdict(options).items() if value != standard[name]}
    return f"?{urlencode(changed)}" if changed else ""


def _table(request: Request, sitting: Sitting, advice: Sequence[Advice]) -> dict[str, Any]:
    record, seat, index = sitting.record, sitting.me.position, sitting.round_shown
    positions, first_turn = record.positions(index), record.first_turn(index)
    turn = first_turn + len(positions) - 1
    seen = min(turn, number(request.POST or request.GET, "turn", default=turn))
    views = [position.view(seat) for position in positions[max(0, seen - first_turn) :]]
    notes = [_note(each) for each in sitting.seats] if sitting.match.with_friends else []
    names = names_for(sitting.seats, sitting.me)
    table = Table(
        views,
        index,
        names,
        record.totals_after(index),
        notes,
        advice,
        sitting.match.status == "abandoned",
    )
    context: dict[str, Any] = {
        "table": table,
        "turn": turn,
        "rounds_finished": len(record.results),
    }
    if table.view.phase is Phase.OVER:
        context["summary"] = sheet_of(sitting, index + 1)
        context["verdict"] = words.round_verdict(table.view.bids[seat] or 0, table.view.taken[seat])
    if not request.htmx:
        context["sheet"] = sheet_of(sitting)
        context["preferences"] = Visitor(request.session).preferences
    return context


def _note(seat: Seat) -> str:
    return "computer" if seat.stand_in else "away" if seat.is_away else ""


def _lobby(request: Request, sitting: Sitting) -> dict[str, Any]:
    match, options = sitting.match, sitting.record.options
    context: dict[str, Any] = {
        "people": [seat for seat in sitting.seats if seat.is_person],
        "is_host": sitting.me == sitting.host,
        "rules": words.rules_in_brief(options),
        "form": TableForm(initial={**match.options, "level": match.level, "hints": match.hints}),
    }
    if not request.htmx:
        context |= shared_link(request, reverse("join", args=[match.invite_key]))
    return context
