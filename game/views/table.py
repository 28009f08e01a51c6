"""Playing a match."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ..forms import MoveForm, TurnForm
from ..services import live, play, presence
from ..services.sittings import Sitting
from ..services.visitors import Visitor
from .common import Request, cleaned, seated
from .pages import act, sheet_of, show


@require_safe
def table(request: Request, match_id: UUID) -> HttpResponse:
    sitting = presence.check_in(seated(request, match_id), on_purpose=not request.htmx)
    return show(request, sitting)


@require_POST
def move(request: Request, match_id: UUID) -> HttpResponse:
    def make(sitting: Sitting) -> Sitting:
        play.make_move(sitting, **cleaned(MoveForm(request.POST)))
        return sitting

    return act(request, match_id, make)


@require_POST
def next_round(request: Request, match_id: UUID) -> HttpResponse:
    def deal(sitting: Sitting) -> Sitting:
        Visitor(request.session).renew()
        return play.next_round(sitting, **cleaned(TurnForm(request.POST)))

    return act(request, match_id, deal)


@require_safe
@never_cache
def changes(request: Request, match_id: UUID) -> HttpResponse:
    """The long poll: the table once it differs from the page's `stamp`, or else nothing."""
    stamp = request.GET.get("stamp")
    sitting = play.carry_on(presence.check_in(seated(request, match_id)))
    if sitting.stamp == stamp and live.wait_for_change(sitting.match):
        sitting = sitting.reloaded()
    return HttpResponse(status=204) if sitting.stamp == stamp else show(request, sitting)


@require_safe
@never_cache
def scores(request: Request, match_id: UUID) -> HttpResponse:
    sitting = seated(request, match_id)
    context = {"sheet": sheet_of(sitting), "url": sitting.match.get_absolute_url()}
    return render(request, "game/table.html#scores", context)
