"""The lobby's page, and what its host can do there."""

from typing import Any, NamedTuple
from uuid import uuid4

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from game.engine import Options
from game.errors import RefusedError
from game.houserules import rule_words
from game.models import Membership
from game.shared.fields import cleaned
from game.shared.requests import (
    Request,
    back_to_match,
    go_to,
    page_or_fragment,
    read_or_post,
)
from game.shared.seats import avatars_of

from . import groups, lobby, news
from .decorators import with_friends_seat
from .forms import FaceForm, ScreenForm, SeatsForm, TableForm
from .invite_views import invite_context
from .seated import SeatedWithFriends
from .table_display import has_just_changed


class LobbySeat(NamedTuple):
    id: int
    name: str
    face: int
    is_person: bool
    is_mine: bool
    is_host: bool
    is_away: bool


class SavedOptions(NamedTuple):
    rules: Options
    level: str
    hints: bool

    def form(self) -> TableForm:
        return TableForm(rules=self.rules, initial={"level": self.level, "hints": self.hints})


@require_POST
@with_friends_seat
def arrange(request: Request, seated: SeatedWithFriends) -> HttpResponse:
    """The host's form. "Start match" saves the options that are on screen first."""
    seated, notice, is_form_true = seated.checked_in(on_purpose=True), "", True
    typed = None
    try:
        screen = lobby.Screen(**cleaned(ScreenForm(request.POST)))
        if "players" in request.POST:
            form = typed = TableForm(request.POST)
            if not form.is_valid():
                raise RefusedError(next(iter(form.errors.values()))[0])
            level, hints = form.cleaned_data["level"], form.cleaned_data["hints"]
            saved = lobby.set_options(seated, form.options, level, hints, screen)
            typed = None
            if saved != form.options:
                notice = _("%(people)d people are seated, so as many seats stay.")
                notice %= {"people": saved.players}
                is_form_true = False
        if "start" in request.POST:
            lobby.start(seated, screen)
            notice = ""
    except RefusedError as refusal:
        notice, is_form_true = str(refusal), not isinstance(refusal, lobby.RulesChangedError)
    return render_lobby(
        request, seated.reloaded(), notice, is_form_true, typed if is_form_true else None
    )


@read_or_post
@never_cache
@with_friends_seat
def remove(request: Request, seated: SeatedWithFriends, seat_id: int) -> HttpResponse:
    try:
        seat = lobby.removable(seated, seat_id)
        if request.method != "POST":
            context = {"address": seated.address, "name": seat.name}
            return render(request, "game/friends/remove.html", context)
        lobby.remove(seated, seat_id)
    except RefusedError as refusal:
        messages.warning(request, str(refusal))
    return redirect(seated.url)


@require_POST
@with_friends_seat
def seats(request: Request, seated: SeatedWithFriends) -> HttpResponse:
    seated, notice = seated.checked_in(on_purpose=True), ""
    try:
        pressed = cleaned(SeatsForm(request.POST))
        if pressed["remove"]:
            seat = lobby.removable(seated, pressed["remove"])
            return go_to(request, reverse("remove", args=[seated.address, seat.pk]))
        lobby.move_seat(seated, pressed["up"] or pressed["down"], -1 if pressed["up"] else 1)
    except RefusedError as refusal:
        notice = str(refusal)
    return render_lobby(request, seated.reloaded(), notice)


def _taken_for(seated: SeatedWithFriends) -> str:
    """A name already on the roster that this browser has just taken, which may be a namesake's."""
    claims = Membership.objects.filter(group=seated.match.group_id, player=seated.me.player_id)
    return seated.me.name if claims.filter(claimed__gte=seated.match.created).exists() else ""


def render_lobby(
    request: Request,
    seated: SeatedWithFriends,
    notice: str = "",
    is_form_true: bool | None = None,
    typed: TableForm | None = None,
) -> HttpResponse:
    """The options form on screen is left alone, unless it no longer shows the saved rules.

    `typed` is a form that was not saved, which a page without JavaScript needs sent back.
    """
    if not seated.in_lobby or (request.method == "POST" and not request.htmx and not typed):
        return back_to_match(request, seated, notice)
    match, host = seated.match, groups.host_of(seated.seats)
    seats = [
        LobbySeat(s.pk, s.name, face, s.is_person, s == seated.me, s == host, s.is_away)
        for s, face in zip(seated.seats, avatars_of(seated.seats), strict=True)
    ]
    context: dict[str, Any] = {
        "address": seated.address,
        "stamp": seated.stamp,
        "notice": notice,
        "news": [news.words(item) for item in news.recent(match)[-1:]],
        "has_just_changed": has_just_changed(match),
        "guests": seated.guests,
        "seats": seats,
        "here": [seat.name for seat in seats if seat.is_person and not seat.is_away],
        "not_here": [seat.name for seat in seats if seat.is_away],
        "host": host.name,
        "is_host": seated.me == host,
        "may_arrange": lobby.may_arrange(seated),
        "rules": rule_words.rules_in_brief(seated.record.options),
        "rules_digest": (rules_digest := lobby.rules_digest(match)),
        "level": match.level,
        "hints": match.hints,
        "saved": SavedOptions(seated.record.options, match.level, match.hints),
        "typed": typed,
        "form_id": uuid4(),
    }
    if is_form_true is None:
        is_form_true = request.headers.get("Rules-Shown") == rules_digest
    context["keeps_form"] = is_form_true
    if not request.htmx:
        context |= invite_context(request, groups.group_of(match))
        context["is_taken_for"] = _taken_for(seated)
        context["face_form"] = FaceForm(initial={"face": seats[seated.me.position].face})
    return page_or_fragment(request, "game/friends/lobby.html", "lobby", context)
