"""The long poll, by which every live page hears of a change.

A page asks with the version that it shows. Its view answers at once, with `news`, and never waits.
The server's event loop holds back a reply that has none, and asks the view again after a change.
"""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from game.models import Match, ScoreCard

from . import revisions
from .revisions import Revision, announce

__all__ = ["HOLD_SECONDS", "TO_ACT", "announce", "hold", "news", "waits_before_loading"]

HOLD_SECONDS = 6.0
"""Then the page must ask again, which is how the site knows that its phone is still awake."""
TO_ACT = "-to-act"
"""Ends the version of a page whose own move will be the next change."""

View = TypeVar("View", bound=Callable[..., HttpResponse])


class PageVersion(NamedTuple):
    """Text that differs whenever a viewer's page would. A page has it in `data-stamp`."""

    text: str

    @property
    def revision(self) -> int | None:
        named = re.match(r"([0-9]{1,9})-", self.text)
        return int(named[1]) if named else None

    @property
    def is_to_act(self) -> bool:
        return self.text.endswith(TO_ACT)


class NoNews(HttpResponse):
    def __init__(self, revision: Revision) -> None:
        super().__init__(status=204, headers={"Cache-Control": "no-store"})
        self.revision = revision


def news(
    request: HttpRequest, watched: Match | ScoreCard, version: str, draw: Callable[[], HttpResponse]
) -> HttpResponse:
    """Draw the page, unless it already shows `version`. Then the poll waits on `watched`."""
    if request.GET.get("stamp") != version:
        return draw()
    return NoNews(Revision(type(watched), watched.pk, watched.revision))


def waits_before_loading(match_id: Callable[..., UUID]) -> Callable[[View], View]:
    """Marks a view whose versions may begin "REVISION-", which saves running it before the wait.

    `match_id` is given the arguments in the view's URL.
    """

    def mark(view: View) -> View:
        view.watched_match = match_id  # type: ignore[attr-defined]
        return view

    return mark


async def hold(
    scope: dict[str, Any], receive: Any, ask_view: Callable[[], Awaitable[HttpResponse]]
) -> HttpResponse:
    """The view's first reply with news, or else its last. A `brief` poll is never held.

    Each reply is to a whole new request, so a device that was unlinked meanwhile gets no card.
    """
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    if "brief" in query or revisions.is_full():
        return await ask_view()
    ends, version = time.monotonic() + HOLD_SECONDS, PageVersion(query.get("stamp", ""))
    gone = asyncio.create_task(_hung_up(receive))
    try:
        if version.revision is not None and (match_id := _match_watched_at(scope["path"])):
            shown = Revision(Match, match_id, version.revision)
            has_seen_it_change = await revisions.wait(shown, ends, gone)
            # Most likely their own move, which has its own reply. If not, they will ask again.
            if gone.done() or (has_seen_it_change and version.is_to_act):
                return NoNews(shown)
        while isinstance(reply := await ask_view(), NoNews) and time.monotonic() < ends:
            await revisions.wait(reply.revision, ends, gone)
            if gone.done():
                break
        return reply
    finally:
        gone.cancel()


@lru_cache(1000)
def _match_watched_at(path: str) -> UUID | None:
    try:
        found = resolve(path)
    except Resolver404:
        return None
    match_id = getattr(found.func, "watched_match", None)
    return match_id(**found.kwargs) if match_id else None


async def _hung_up(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
