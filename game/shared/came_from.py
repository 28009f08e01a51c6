"""Options and Rules, opened from a match with `?from=ID`, lead back to it."""

from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from game.engine import Options
from game.errors import SiteError
from game.matches.seated import load_seated

from .requests import Request


class CameFrom(NamedTuple):
    id: UUID
    url: str
    options: Options


def came_from(request: Request) -> CameFrom | None:
    """None, too, for a match that this visitor cannot open."""
    with suppress(ValueError, SiteError):
        seated = load_seated(UUID(request.GET.get("from", "")), request.visitor)
        return CameFrom(seated.match.pk, seated.url, seated.record.options)
    return None
