"""The lobby's page, and what its host can do there."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.errors import RefusedError
from game.matches import presence
from game.matches.seated import SeatedMatch
from game.shared import rule_words
from game.shared.forms import cleaned
from game.shared.links import shared_link
from game.shared.requests import Request, back_to_match, page_or_fragment, with_seat

from . import lobby
from .forms import SeatsForm, TableForm


class LobbySeat(NamedTuple):
    id: int
    name: str
    is_person: bool
    is_mine: bool
    is_host: bool
    is_away: bool


@require_POST
@with_seat
def arrange(request: Request, seated: SeatedMatch) -> HttpResponse:
    """The host's form. "Start match" saves the options that are on screen first."""
    seated, notice = presence.check_in(seated, on_purpose=True), ""
    try:
        if "players" in request.POST:
            form = TableForm(request.POST)
            chosen = cleaned(form)
            saved = lobby.set_options(seated, form.options, chosen["level"], chosen["hints"])
            if saved != form.options and "start" not in request.POST:
                notice = f"{saved.players} people are seated, so as many seats stay."
        if "start" in request.POST:
            lobby.start(seated)
    except RefusedError as refusal:
        notice = str(refusal)
    return render_lobby(request, seated.reloaded(), notice)


@require_POST
@with_seat
def withdraw_invite(request: Request, seated: SeatedMatch) -> HttpResponse:
    lobby.withdraw_invite(seated)
    messages.success(request, "The old invite no longer works. Everyone who is seated stays.")
    return redirect(seated.url)


# These three share their addresses with the table, so game/urls.py gives them their seat.


@require_safe
def lobby_page(request: Request, seated: SeatedMatch) -> HttpResponse:
    return render_lobby(request, presence.check_in(seated, on_purpose=not request.htmx))


@require_safe
@never_cache
def changes(request: Request, seated: SeatedMatch) -> HttpResponse:
    changed = presence.wait_for_change(presence.check_in(seated), request.GET.get("stamp", ""))
    return HttpResponse(status=204) if changed is None else render_lobby(request, changed)


@require_POST
def seats(request: Request, seated: SeatedMatch) -> HttpResponse:
    seated, notice = presence.check_in(seated, on_purpose=True), ""
    try:
        pressed = cleaned(SeatsForm(request.POST))
        if pressed["remove"]:
            lobby.remove(seated, pressed["remove"])
        else:
            lobby.move_seat(seated, pressed["up"] or pressed["down"], -1 if pressed["up"] else 1)
    except RefusedError as refusal:
        notice = str(refusal)
    return render_lobby(request, seated.reloaded(), notice)


def render_lobby(request: Request, seated: SeatedMatch, notice: str = "") -> HttpResponse:
    if not seated.in_lobby or (request.method == "POST" and not request.htmx):
        return back_to_match(request, seated, notice)
    match, host = seated.match, seated.host
    seats = [
        LobbySeat(s.pk, s.name, s.is_person, s == seated.me, s == host, s.is_away)
        for s in seated.seats
    ]
    context: dict[str, Any] = {
        "url": seated.url,
        "stamp": seated.stamp,
        "notice": notice,
        "seats": seats,
        "people": [seat.name for seat in seats if seat.is_person],
        "host": host.name,
        "is_host": seated.me == host,
        "rules": rule_words.rules_in_brief(seated.record.options),
        "level": match.level,
        "hints": match.hints,
        "form": TableForm(
            rules=seated.record.options, initial={"level": match.level, "hints": match.hints}
        ),
    }
    if not request.htmx:
        context |= shared_link(request, reverse("join", args=[match.invite_key]))
    return page_or_fragment(request, "game/friends/lobby.html", "lobby", context)
