"""Rendering a match as one seat sees it, as a whole page or as htmx's fragment."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.http import urlencode
from django_htmx.http import HttpResponseClientRefresh

from game.engine import Advice, Options, Phase
from game.errors import DamagedError, RefusedError
from game.matches import moves, presence
from game.matches.seated import SeatedMatch
from game.models import Seat
from game.shared import words
from game.shared.forms import TableForm
from game.shared.links import shared_link
from game.shared.requests import Request, number, seat_names
from game.shared.sheet import Sheet

from .display import Table


def act(
    request: Request, seated: SeatedMatch, action: Callable[[SeatedMatch], SeatedMatch | None]
) -> HttpResponse:
    """Do something at a table. Whether or not it is allowed, the reply is the true position."""
    seated = presence.check_in(seated, on_purpose=True)
    notice = ""
    try:
        seated = action(seated) or seated.reloaded()
    except DamagedError:
        raise
    except RefusedError as refusal:
        seated, notice = seated.reloaded(), str(refusal)
    if request.htmx:
        return show(request, seated, notice)
    if notice:
        messages.warning(request, notice)
    return redirect(seated.url)


def show(
    request: Request, seated: SeatedMatch, notice: str = "", advice: Sequence[Advice] = ()
) -> HttpResponse:
    seated = moves.carry_on(seated)
    page = "lobby" if seated.in_lobby else "table"
    if request.htmx and request.htmx.target not in (page, None):
        return HttpResponseClientRefresh()  # the match has started since the page was loaded
    context = {
        "seated": seated,
        "match": seated.match,
        "url": seated.url,
        "rules_query": rules_query(seated.record.options) if not request.htmx else "",
        "notice": notice,
        **(_lobby(request, seated) if seated.in_lobby else _table(request, seated, advice)),
    }
    folder = "friends" if seated.in_lobby else "table"
    template = f"game/{folder}/{page}.html" + (f"#{page}" if request.htmx else "")
    response = render(request, template, context)
    add_never_cache_headers(response)
    patch_vary_headers(response, ["HX-Request"])
    return response


def sheet_of(seated: SeatedMatch, rounds: int | None = None) -> Sheet:
    record, names = seated.record, seat_names(seated.seats, seated.me)
    return Sheet(record.options, names, record.results[:rounds], seated.me.position)


def rules_query(options: Options) -> str:
    """The query that makes the rules page and the grid show these rules."""
    standard = asdict(Options())
    changed = {name: value for name, value in asdict(options).items() if value != standard[name]}
    return f"?{urlencode(changed)}" if changed else ""


def _table(request: Request, seated: SeatedMatch, advice: Sequence[Advice]) -> dict[str, Any]:
    record, seat, index = seated.record, seated.me.position, seated.round_shown
    positions, first_turn = record.positions(index), record.first_turn(index)
    turn = first_turn + len(positions) - 1
    seen = min(turn, number(request.POST or request.GET, "turn", default=turn))
    views = [position.view(seat) for position in positions[max(0, seen - first_turn) :]]
    notes = [_note(each) for each in seated.seats] if seated.match.with_friends else []
    names = seat_names(seated.seats, seated.me)
    table = Table(views, index, names, record.totals_after(index), notes, advice)
    context: dict[str, Any] = {
        "table": table,
        "turn": turn,
        "rounds_finished": len(record.results),
    }
    if table.view.phase is Phase.OVER:
        context["summary"] = sheet_of(seated, index + 1)
        context["verdict"] = words.round_verdict(table.view.bids[seat] or 0, table.view.taken[seat])
    if not request.htmx:
        context["sheet"] = sheet_of(seated)
        context["preferences"] = request.visitor.preferences
    return context


def _note(seat: Seat) -> str:
    return "computer" if seat.stand_in else "away" if seat.is_away else ""


def _lobby(request: Request, seated: SeatedMatch) -> dict[str, Any]:
    match, options = seated.match, seated.record.options
    context: dict[str, Any] = {
        "people": [seat for seat in seated.seats if seat.is_person],
        "is_host": seated.me == seated.host,
        "rules": words.rules_in_brief(options),
        "form": TableForm(initial={**match.options, "level": match.level, "hints": match.hints}),
    }
    if not request.htmx:
        context |= shared_link(request, reverse("join", args=[match.invite_key]))
    return context
