"""Playing a match."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ..forms import MoveForm, TurnForm
from ..services import live, play, presence
from ..services.sittings import Sitting
from .common import Request, cleaned, seated
from .pages import act, sheet_of, show


@require_safe
@seated
def table(request: Request, sitting: Sitting) -> HttpResponse:
    sitting = presence.check_in(sitting, on_purpose=not request.htmx)
    return show(request, sitting)


@require_POST
@seated
def move(request: Request, sitting: Sitting) -> HttpResponse:
    def make(sitting: Sitting) -> Sitting:
        play.make_move(sitting, **cleaned(MoveForm(request.POST)))
        return sitting

    return act(request, sitting, make)


@require_POST
@seated
def next_round(request: Request, sitting: Sitting) -> HttpResponse:
    def deal(sitting: Sitting) -> Sitting:
        return play.next_round(sitting, **cleaned(TurnForm(request.POST)))

    return act(request, sitting, deal)


@require_safe
@never_cache
@seated
def changes(request: Request, sitting: Sitting) -> HttpResponse:
    """The long poll: the table once it differs from the page's `stamp`, or else nothing."""
    stamp = request.GET.get("stamp")
    sitting = play.carry_on(presence.check_in(sitting))
    if sitting.stamp == stamp and live.wait_for_change(sitting.match):
        sitting = sitting.reloaded()
    return HttpResponse(status=204) if sitting.stamp == stamp else show(request, sitting)


@require_safe
@never_cache
@seated
def scores(request: Request, sitting: Sitting) -> HttpResponse:
    context = {"sheet": sheet_of(sitting), "url": sitting.url}
    return render(request, "game/table.html#scores", context)
