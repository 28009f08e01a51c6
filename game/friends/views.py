"""Getting to a table of friends, leaving it, and playing again."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.errors import RefusedError
from game.matches.seated import SeatedMatch
from game.shared.forms import rules_in_link
from game.shared.links import link_page, link_to
from game.shared.requests import Request, read_or_post, with_seat

from . import lobby, seat_links
from .forms import NameForm


@read_or_post
@never_cache
def create(request: Request) -> HttpResponse:
    visitor = request.visitor
    rules = rules_in_link(request.GET, visitor.preferences.options)
    form = NameForm(initial={"name": visitor.name})
    if request.method == "POST" and (form := NameForm(request.POST)).is_valid():
        player_id, chosen = visitor.register_to_create(), visitor.preferences
        visitor.save_name(form.cleaned_data["name"])
        return redirect(lobby.create_table(player_id, visitor.name, rules, chosen.level))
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
def leave(request: Request, seated: SeatedMatch) -> HttpResponse:
    lobby.leave(seated)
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
    seat_links.withdraw(seated)
    messages.success(request, "That seat link no longer works.")
    return redirect(seated.url)


@read_or_post
@never_cache
def take_seat(request: Request, key: str) -> HttpResponse:
    visitor, seat = request.visitor, seat_links.seat_by_key(key)
    if request.method != "POST":
        return render(request, "game/friends/take_seat.html", {"name": seat.name})
    return redirect(seat_links.move_seat_here(key, visitor.register()))
