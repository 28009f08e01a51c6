"""The score keeper, for games with real cards."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header, urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.engine.rules.scorekeeper import Cell, ScoreKeeper
from game.errors import RefusedError
from game.shared.forms import cleaned, optional_number, rules_query
from game.shared.links import link_page
from game.shared.requests import Request, page_or_fragment, read_or_post
from game.shared.sheet import Sheet

from . import score_cards
from .forms import CellForm, EntryForm, ScoreCardForm, SeatingForm
from .pad import Pad
from .score_cards import LoadedScoreCard
from .spreadsheet import to_csv


@read_or_post
@never_cache
def create(request: Request) -> HttpResponse:
    visitor, form = request.visitor, ScoreCardForm()
    if request.method == "POST" and (form := ScoreCardForm(request.POST)).is_valid():
        return redirect(score_cards.create(visitor.register_to_create(), form.names, form.options))
    context = {"form": form, "recent": list(score_cards.recent(visitor.player_id))}
    return render(request, "game/keeper/create.html", context)


@read_or_post
def card(request: Request, card_id: UUID) -> HttpResponse:
    """A GET may pick a round or one entry to correct. A POST makes one entry."""
    loaded, notice = _load(request, card_id), ""
    index, cell = (optional_number(request.GET, "round") or 0) - 1, _cell(request.GET)
    if request.method == "POST":
        try:
            loaded, index, cell = *_enter(loaded, request.POST), None
        except RefusedError as refusal:
            notice = str(refusal)
        if not (request.htmx or notice):
            query = f"?{urlencode({'round': index + 1})}" if index >= 0 else ""
            return redirect(loaded.card.get_absolute_url() + query)
    context = {**_context(loaded, index, cell), "notice": notice}
    context["url"] = loaded.card.get_absolute_url()
    return page_or_fragment(request, "game/keeper/card.html", "card", context)


@read_or_post
@never_cache
def seating(request: Request, card_id: UUID) -> HttpResponse:
    loaded = _load(request, card_id)
    if request.method == "POST":
        score_cards.change(loaded, _seating_edit(request.POST))
        return redirect("keeper_seating", card_id)
    keeper = loaded.keeper
    context = {
        "url": loaded.card.get_absolute_url(),
        "players": [(player, loaded.names[player]) for player in keeper.seating],
        "dealer": None if keeper.current is None else keeper.line(keeper.current).dealer,
    }
    return render(request, "game/keeper/seating.html", context)


@require_safe
@never_cache
def share(request: Request, card_id: UUID) -> HttpResponse:
    stored = _load(request, card_id).card
    return link_page(
        request,
        reverse("keeper_watch", args=[stored.watch_key]),
        title="Share the scores",
        detail="Anyone with this link sees the sheet as it fills up, and can’t change it.",
        back=stored.get_absolute_url(),
        withdraw=reverse("keeper_withdraw", args=[card_id]),
    )


@require_POST
def withdraw(request: Request, card_id: UUID) -> HttpResponse:
    score_cards.withdraw_link(_load(request, card_id))
    messages.success(request, "That link no longer works. “Share” gives a new one.")
    return redirect("keeper", card_id)


@require_safe
@never_cache
def export(request: Request, card_id: UUID) -> HttpResponse:
    response = HttpResponse(to_csv(_sheet(_load(request, card_id))), "text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, "oh-hell-scores.csv") or ""
    return response


@require_safe
@never_cache
def watch(request: Request, key: str) -> HttpResponse:
    loaded = score_cards.watch(key)
    if request.htmx and optional_number(request.GET, "revision") == loaded.card.revision:
        return HttpResponse(status=204)
    return page_or_fragment(request, "game/keeper/watch.html", "sheet", _context(loaded))


def _load(request: Request, card_id: UUID) -> LoadedScoreCard:
    return score_cards.load(card_id, request.visitor.player_id)


def _cell(data: QueryDict) -> Cell | None:
    if not (form := CellForm(data)).is_valid():
        return None
    chosen = form.cleaned_data
    return Cell(chosen["round"] - 1, chosen["column"], chosen["player"])


def _enter(loaded: LoadedScoreCard, posted: QueryDict) -> tuple[LoadedScoreCard, int]:
    """The card after an entry, and the round to show: a corrected one stays on screen."""
    entry = cleaned(EntryForm(posted))
    cell = Cell(entry["round"] - 1, entry["column"], entry["player"])
    is_correction = cell.round_index != loaded.keeper.current
    changed = score_cards.change(loaded, lambda keeper: keeper.enter(cell, entry["value"]))
    return changed, cell.round_index if is_correction else -1


def _seating_edit(posted: QueryDict) -> Callable[[ScoreKeeper], ScoreKeeper]:
    pressed = cleaned(SeatingForm(posted))
    if pressed["up"] is not None:
        return lambda keeper: keeper.move_seat(pressed["up"], -1)
    if pressed["down"] is not None:
        return lambda keeper: keeper.move_seat(pressed["down"], 1)
    return lambda keeper: keeper.give_deal(pressed["deal"])


def _sheet(loaded: LoadedScoreCard) -> Sheet:
    keeper = loaded.keeper
    return Sheet(keeper.options, loaded.names, keeper.results, seating=keeper.seating)


def _context(loaded: LoadedScoreCard, index: int = -1, cell: Cell | None = None) -> dict[str, Any]:
    keeper = loaded.keeper
    shown = index if index in keeper.open_rounds else keeper.current
    context = {"sheet": _sheet(loaded), "revision": loaded.card.revision}
    if shown is not None:
        if cell is None or cell.round_index != shown or cell.player not in keeper.seating:
            cell = keeper.next_cell(shown)
        context["pad"] = Pad(keeper, loaded.names, shown, cell)
    return {**context, "rules_query": rules_query(keeper.options)}
