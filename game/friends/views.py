"""Inviting friends, the lobby, and looking after seats."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.errors import RefusedError
from game.matches import presence
from game.matches.seated import SeatedMatch
from game.shared.forms import NameForm, TableForm
from game.shared.links import link_page
from game.shared.requests import Request, cleaned, link_to, number, read_or_post, with_seat
from game.table.page import act

from . import lobby


@read_or_post
@never_cache
def create(request: Request) -> HttpResponse:
    visitor = request.visitor
    form = NameForm(initial={"name": visitor.name})
    if request.method == "POST" and (form := NameForm(request.POST)).is_valid():
        player_id, chosen = visitor.register_to_create(), visitor.preferences
        visitor.save_name(form.cleaned_data["name"])
        return redirect(lobby.create_table(player_id, visitor.name, chosen.options, chosen.level))
    return render(request, "game/friends/create_table.html", {"form": form})


@read_or_post
@never_cache
def join(request: Request, key: str) -> HttpResponse:
    visitor, match = request.visitor, lobby.invited_to(key)
    seats = list(match.seats.all())
    if any(seat.player_id == visitor.player_id for seat in seats):
        return redirect(match)
    lobby.free_seat(match, seats)
    form = NameForm(initial={"name": visitor.name})
    if request.method == "POST" and (form := NameForm(request.POST)).is_valid():
        visitor.save_name(form.cleaned_data["name"])
        lobby.join(match, visitor.player_id, visitor.name)
        return redirect(match)
    context = {
        "form": form,
        "people": [seat.name for seat in seats if seat.is_person],
        "picture": link_to(request, static("img/invite.png")),
    }
    return render(request, "game/friends/join.html", context)


@require_POST
@with_seat
def arrange(request: Request, seated: SeatedMatch) -> HttpResponse:
    """The host's form. "Start match" saves the options that are on screen first."""

    def apply(seated: SeatedMatch) -> None:
        if "players" in request.POST:
            form = TableForm(request.POST)
            chosen = cleaned(form)
            saved = lobby.set_options(seated, form.options, chosen["level"], chosen["hints"])
            if saved != form.options and "start" not in request.POST:
                raise RefusedError(f"{saved.players} people are seated, so as many seats stay.")
        if "start" in request.POST:
            lobby.start(seated)

    return act(request, seated, apply)


@require_POST
@with_seat
def seats(request: Request, seated: SeatedMatch) -> HttpResponse:
    """Each button is named for what it does, and its value is the seat's id."""

    def apply(seated: SeatedMatch) -> None:
        posted = request.POST
        if "up" in posted:
            lobby.move_seat(seated, number(posted, "up"), -1)
        elif "down" in posted:
            lobby.move_seat(seated, number(posted, "down"), 1)
        elif "remove" in posted:
            lobby.remove(seated, number(posted, "remove"))
        elif "stand_in" in posted:
            presence.hand_to_computer(seated, number(posted, "stand_in"))
        elif "resume" not in posted:  # any action at all gives a player their seat back
            raise RefusedError("That didn’t make sense, so nothing changed.")

    return act(request, seated, apply)


@require_safe
@never_cache
@with_seat
def heartbeat(request: Request, seated: SeatedMatch) -> HttpResponse:
    """Keeps someone who is reading a review present, and tells them when it is their turn."""
    seated = presence.check_in(seated)
    return render(request, "game/coach/review.html#turn", {"seated": seated})


@require_POST
@with_seat
def leave(request: Request, seated: SeatedMatch) -> HttpResponse:
    presence.leave(seated)
    return redirect("home")


@require_POST
@with_seat
def play_again(request: Request, seated: SeatedMatch) -> HttpResponse:
    request.visitor.register_to_create()
    rematch = lobby.play_again(seated)
    # The invite leads those who are seated to the table, and lets anyone else sit down again.
    return redirect("join", rematch.invite_key) if rematch.invite_key else redirect(rematch)


@require_safe
@never_cache
@with_seat
def seat_link(request: Request, seated: SeatedMatch) -> HttpResponse:
    if not seated.me.key:
        raise RefusedError("To carry a solo match to another device, use the History page.")
    return link_page(
        request,
        reverse("take_seat", args=[seated.me.key]),
        title="Move your seat",
        detail="Open this on your other device. It works once, and whoever opens it gets your "
        "seat and sees your cards, so keep it to yourself.",
        back=seated.url,
        withdraw=f"{seated.url}device/withdraw/",
    )


@require_POST
@with_seat
def withdraw_seat_link(request: Request, seated: SeatedMatch) -> HttpResponse:
    presence.withdraw_seat_link(seated)
    messages.success(request, "That seat link no longer works.")
    return redirect(seated.url)


@require_POST
@with_seat
def withdraw_invite(request: Request, seated: SeatedMatch) -> HttpResponse:
    lobby.withdraw_invite(seated)
    messages.success(request, "The old invite no longer works. Everyone who is seated stays.")
    return redirect(seated.url)


@read_or_post
@never_cache
def take_seat(request: Request, key: str) -> HttpResponse:
    visitor, seat = request.visitor, presence.seat_by_key(key)
    if request.method != "POST":
        return render(request, "game/friends/take_seat.html", {"name": seat.name})
    return redirect(presence.move_seat_here(key, visitor.register()))
