"""The table's page. Its context is built from one seat's views, so it holds no hidden card."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from game.digests import digest
from game.engine import Advice, Phase
from game.matches.addresses import MatchAddress
from game.matches.record import MatchRecord
from game.matches.seated import SeatedMatch
from game.models import Match
from game.shared import words
from game.shared.requests import Request, back_to_match, go_to, page_or_fragment
from game.shared.seats import avatars_of, seat_names, sheet_of

from .display import Table, views_of

TEMPLATE = "game/table/table.html"
USUALLY_ABSENT = ("friends", "lesson", "practice", "preferences", "verdict")
"""A template is several times slower to find that a name is missing than that it is None."""
MOST_TRICKS_REPLAYED = 3
"""A page that is further behind than this gets the present position at once."""


def sheet_version(record: MatchRecord) -> int:
    """Rises whenever the score sheet may have changed."""
    return len(record.results) + record.turn_offset


@lru_cache(1000)
def _urls_at(address: MatchAddress) -> dict[str, str]:
    """By route. Every move draws them again, and `{% url %}` is slow."""
    routes = ("table", "changes", "move", "hint", "undo")
    return {route: reverse(route, args=[address]) for route in routes}


def render_table(
    request: Request,
    seated: SeatedMatch,
    seen_turn: int | None = None,
    notice: str = "",
    advice: Sequence[Advice] = (),
    hint: str = "",
) -> HttpResponse:
    """The position now, with the moves since `seen_turn`. A plain form gets a redirect."""
    if seated.in_lobby or (request.method == "POST" and not request.htmx):
        return back_to_match(request, seated, notice)
    if request.htmx and request.htmx.target not in ("table", None):
        return HttpResponseClientRefresh()  # the match has started since the page was loaded
    if onward := seated.onward_url(request.GET.get("stamp", "")):
        return go_to(request, onward)
    record, seat, index = seated.record, seated.me.position, seated.round_shown
    positions, first_turn = record.positions(index), record.first_turn(index)
    turn = first_turn + len(positions) - 1
    seen = turn if seen_turn is None else min(turn, seen_turn - record.turn_offset)
    if turn - seen > MOST_TRICKS_REPLAYED * len(seated.seats):
        seen = turn
    views, thinking = views_of(positions[max(0, seen - first_turn) :], seat), []
    if views[-1].bids_are_hidden:
        views = [record.view(seat)]
        thinking = [
            each for each in record.waiting_for if not seated.seats[each].is_computer_controlled
        ]
    totals, notes = record.totals_after(index), seated.seat_notes
    faces = avatars_of(seated.seats)
    is_replaced = seated.match.status == Match.Status.ABANDONED
    table = Table(
        views,
        index,
        seat_names(seated),
        totals,
        notes,
        advice,
        hint,
        is_replaced,
        thinking,
        faces,
        is_among_friends=seated.match.with_friends,
    )
    context: dict[str, Any] = dict.fromkeys(USUALLY_ABSENT) | {
        "table": table,
        "address": seated.address,
        "urls": _urls_at(seated.address),
        "turn": turn + record.turn_offset,
        "can_undo": seated.can_undo,
        "notice": notice,
        "hints": seated.match.hints,
        "why_abandoned": record.match_type.why_abandoned,
        "hides_bid_helper": not record.match_type.has_bid_helper,
        "in_play": seated.in_play,
        "is_my_turn": seated.is_my_turn,
        "is_finished": record.is_finished,
        "sheet_version": sheet_version(record),
        **seated.extra_context(),
    }
    if seated.match.with_friends:
        # While this is the same, a page redraws what friends say and leaves its cards alone.
        drawn = (turn, table.names, notes, faces, thinking, seated.in_play, seated.is_my_turn)
        context["cards_stamp"] = digest(*drawn)
    if table.view.phase is Phase.OVER:
        context["next_step"] = record.match_type.next_step
        context["is_assisted"] = record.is_assisted(index)
        context["summary"] = sheet_of(seated, index + 1)
        context["verdict"] = words.round_verdict(table.view.bids[seat] or 0, table.view.taken[seat])
        if not record.is_own_round(index, seat):
            context["verdict"] = _("A computer played this round for you")
    if not request.htmx:
        context["sheet"] = sheet_of(seated)
        context["preferences"] = request.visitor.preferences
    return page_or_fragment(request, TEMPLATE, "table", context)
