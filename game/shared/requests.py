"""What every feature's views start from."""

from collections.abc import Callable, Mapping
from functools import partial, wraps
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from game.matches import live, presence
from game.matches.seated import SeatedMatch, load_seated
from game.players.visitor import Visitor

View = Callable[..., HttpResponse]

NEVER_CACHE = "no-cache, no-store, must-revalidate, private"

read_or_post = require_http_methods(["GET", "HEAD", "POST"])


class Request(HttpRequest):
    """A request that has passed through the middleware."""

    htmx: HtmxDetails
    visitor: Visitor


def with_seat(view: View) -> View:
    """Gives a view the visitor's seat at the match in its URL. Without one, they get a 404."""

    @wraps(view)
    def view_with_seat(
        request: Request, match_id: UUID, position: int | None = None, **arguments: int
    ) -> HttpResponse:
        seated = load_seated(match_id, request.visitor, position)
        seated.match.note_opened()
        return view(request, seated, **arguments)

    return view_with_seat


def by_stage(in_lobby: View, once_started: View) -> View:
    """Chooses between two views that take a seat."""

    def view(request: Request, seated: SeatedMatch) -> HttpResponse:
        return (in_lobby if seated.in_lobby else once_started)(request, seated)

    return view


def when_changed(view: View) -> View:
    """The long poll: `view` once the match differs from the page's stamp, or else no content."""

    @require_safe
    def poll(request: Request, match_id: UUID, position: int | None = None) -> HttpResponse:
        load = partial(load_seated, match_id, request.visitor, position)
        seated = presence.wait_for_change(live.Poll(request.GET), match_id, load)
        response = HttpResponse(status=204) if seated is None else view(request, seated)
        response["Cache-Control"] = NEVER_CACHE
        return response

    return poll


def page_or_fragment(
    request: Request, template: str, fragment: str, context: Mapping[str, object]
) -> HttpResponse:
    """A whole page, or for htmx the `{% partialdef %}` in it. Neither is ever cached."""
    response = render(request, f"{template}#{fragment}" if request.htmx else template, context)
    response["Cache-Control"], response["Vary"] = NEVER_CACHE, "HX-Request"
    return response


def go_to(request: Request, url: str) -> HttpResponse:
    """Another whole page, even when htmx asked for a part of this one."""
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def back_to_match(request: Request, seated: SeatedMatch, notice: str = "") -> HttpResponse:
    if notice:
        messages.warning(request, notice)
    return redirect(seated.url)
