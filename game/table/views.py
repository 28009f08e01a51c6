"""Playing a match."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.matches import live, moves, presence
from game.matches.seated import SeatedMatch
from game.shared.forms import MoveForm, TurnForm
from game.shared.requests import Request, cleaned, with_seat

from .page import act, sheet_of, show


@require_safe
@with_seat
def table(request: Request, seated: SeatedMatch) -> HttpResponse:
    seated = presence.check_in(seated, on_purpose=not request.htmx)
    return show(request, seated)


@require_POST
@with_seat
def move(request: Request, seated: SeatedMatch) -> HttpResponse:
    def make(seated: SeatedMatch) -> SeatedMatch:
        moves.make_move(seated, **cleaned(MoveForm(request.POST)))
        return seated

    return act(request, seated, make)


@require_POST
@with_seat
def next_round(request: Request, seated: SeatedMatch) -> HttpResponse:
    def deal(seated: SeatedMatch) -> SeatedMatch:
        return moves.next_round(seated, **cleaned(TurnForm(request.POST)))

    return act(request, seated, deal)


@require_safe
@never_cache
@with_seat
def changes(request: Request, seated: SeatedMatch) -> HttpResponse:
    """The long poll: the table once it differs from the page's `stamp`, or else nothing."""
    stamp = request.GET.get("stamp")
    seated = moves.carry_on(presence.check_in(seated))
    if seated.stamp == stamp and live.wait_for_change(seated.match):
        seated = seated.reloaded()
    return HttpResponse(status=204) if seated.stamp == stamp else show(request, seated)


@require_safe
@never_cache
@with_seat
def scores(request: Request, seated: SeatedMatch) -> HttpResponse:
    context = {"sheet": sheet_of(seated), "url": seated.url}
    return render(request, "game/table/table.html#scores", context)
