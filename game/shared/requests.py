from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from game.errors import RefusedError
from game.matches.seated import SeatedMatch
from game.models import Seat
from game.players.visitor import Visitor

from .words import YOU

read_or_post = require_http_methods(["GET", "HEAD", "POST"])


class Request(HttpRequest):
    """A request that has passed through the middleware."""

    htmx: HtmxDetails
    visitor: Visitor


def with_seat(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives a view the visitor's seat at the match in its URL. Without one, they get a 404."""

    @wraps(view)
    def view_with_seat(
        request: Request, match_id: UUID, position: int | None = None, **arguments: int
    ) -> HttpResponse:
        return view(request, SeatedMatch.load(match_id, request.visitor, position), **arguments)

    return view_with_seat


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The data of a form that only the site's own buttons fill in."""
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        raise RefusedError(f"That didn’t make sense, so nothing changed. {field}: {errors[0]}")
    return form.cleaned_data


def number(data: QueryDict, name: str, default: int = -1) -> int:
    try:
        return int(data.get(name, ""))
    except ValueError:
        return default


def seat_names(seats: Sequence[Seat], me: Seat | None) -> list[str]:
    return [YOU if seat == me else seat.name for seat in seats]


def link_to(request: HttpRequest, path: str) -> str:
    """An address for another device to open."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
