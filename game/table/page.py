"""The table's page. Its context is built from one seat's views, so it holds no hidden card."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django_htmx.http import HttpResponseClientRefresh

from game.engine import Advice, Phase
from game.matches.seated import SeatedMatch
from game.models import Match, Seat
from game.shared import words
from game.shared.forms import rules_query
from game.shared.requests import Request, back_to_match, page_or_fragment
from game.shared.seats import seat_names, sheet_of

from .display import Table, views_of

TEMPLATE = "game/table/table.html"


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
    record, seat, index = seated.record, seated.me.position, seated.round_shown
    positions, first_turn = record.positions(index), record.first_turn(index)
    turn = first_turn + len(positions) - 1
    seen = turn if seen_turn is None else min(turn, seen_turn)
    views, thinking = views_of(positions[max(0, seen - first_turn) :], seat), []
    if views[-1].bids_are_hidden:
        views = [record.view(seat)]
        thinking = [each for each in record.waiting_for if not seated.seats[each].plays_itself]
    friends = _friends(seated) if seated.match.with_friends else {}
    totals, notes = record.totals_after(index), friends.get("notes", ())
    is_replaced = seated.match.status == Match.Status.ABANDONED
    table = Table(
        views, index, seat_names(seated), totals, notes, advice, hint, is_replaced, thinking
    )
    context: dict[str, Any] = {
        "table": table,
        "url": seated.url,
        "match_id": seated.match.pk,
        "turn": turn,
        "notice": notice,
        "hints": seated.match.hints,
        "in_play": seated.in_play,
        "is_my_turn": seated.is_my_turn,
        "is_finished": record.is_finished,
        "rounds_finished": len(record.results),
        "friends": friends,
    }
    if table.view.phase is Phase.OVER:
        context["summary"] = sheet_of(seated, index + 1)
        context["verdict"] = words.round_verdict(table.view.bids[seat] or 0, table.view.taken[seat])
    if not request.htmx:
        context["sheet"] = sheet_of(seated)
        context["rules_query"] = rules_query(record.options)
        context["preferences"] = request.visitor.preferences
    return page_or_fragment(request, TEMPLATE, "table", context)


def _friends(seated: SeatedMatch) -> dict[str, Any]:
    """What only a table of friends shows."""
    has_rematch = seated.match.rematch_id is not None
    return {
        "stamp": "" if has_rematch else seated.stamp,
        "has_rematch": has_rematch,
        "has_stand_in": seated.me.stand_in,
        "absentees": [(seat.pk, seat.name) for seat in seated.absentees],
        "notes": [_note(seat) for seat in seated.seats],
    }


def _note(seat: Seat) -> str:
    return "computer" if seat.stand_in else "away" if seat.is_away else ""
