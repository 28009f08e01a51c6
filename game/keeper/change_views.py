"""Changing a card's players, bonuses, deals and rules, ending it and deleting it."""

from dataclasses import replace
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from game.engine import format_hands
from game.errors import RefusedError
from game.shared.requests import Request, read_or_post

from . import edits, score_cards
from .forms import MOST_PLAYERS, BonusForm, CardRulesForm, DealsForm, SeatingForm
from .pages import Page, card_page, load
from .score_cards import Edit, LoadedScoreCard


@card_page
def seating(request: Request, loaded: LoadedScoreCard) -> Page | HttpResponse:
    if request.method == "POST":
        try:
            score_cards.change(loaded, edits.seating(SeatingForm(request.POST)))
        except RefusedError as refusal:
            messages.warning(request, str(refusal))
        return redirect("keeper_seating", loaded.card.pk)
    keeper, index = loaded.keeper, loaded.keeper.current
    return "seating", {
        "players": [
            (player, loaded.names[player], index in keeper.away(player), keeper.has_left(player))
            for player in keeper.seating
        ],
        "dealer": None if index is None else keeper.dealer(index),
        "has_room": len(loaded.names) < MOST_PLAYERS,
    }


@card_page
def bonus(request: Request, loaded: LoadedScoreCard) -> Page | HttpResponse:
    form = BonusForm(request.POST or None, loaded.names, len(loaded.keeper.open_rounds))
    if form.is_valid() and _saves(form, loaded, edits.bonus(form.cleaned_data)):
        return redirect(loaded.url)
    return "bonus", {"form": form}


@card_page
def deals(request: Request, loaded: LoadedScoreCard) -> Page | HttpResponse:
    dealt = len(loaded.keeper.hands_dealt)
    to_come = loaded.keeper.options.hand_sizes[dealt:]
    form = DealsForm(
        request.POST or None, initial={"hands": format_hands(to_come) if to_come else ""}
    )
    edit = edits.of_keeper(lambda keeper: keeper.deal_next(form.cleaned_data["hands"]))
    if form.is_valid() and _saves(form, loaded, edit):
        return redirect(loaded.url)
    return "deals", {"form": form, "first_round": dealt + 1}


@read_or_post
@never_cache
def rules(request: Request, card_id: UUID) -> HttpResponse:
    loaded = load(request, card_id)
    options = loaded.keeper.options
    posted = request.POST.dict() | {"players": options.players} if request.POST else None
    form = CardRulesForm(posted, rules=options)
    edit = edits.of_keeper(lambda keeper: keeper.with_rules(form.options))
    if form.is_valid() and _saves(form, loaded, edit):
        return redirect(loaded.url)
    context = {"form": form, "url": loaded.url, "players": options.players}
    return render(request, "game/keeper/rules.html", context)


@require_POST
def end(request: Request, card_id: UUID) -> HttpResponse:
    ended = "carry_on" not in request.POST
    edit = edits.of_keeper(lambda keeper: replace(keeper, ended=ended))
    return redirect(score_cards.change(load(request, card_id), edit).url)


@card_page
def delete(request: Request, loaded: LoadedScoreCard) -> Page | HttpResponse:
    if request.method != "POST":
        return "delete", {}
    loaded.card.delete()
    messages.success(request, "The score card is deleted.")
    return redirect("create_keeper")


def _saves(form: forms.Form, loaded: LoadedScoreCard, edit: Edit) -> bool:
    try:
        score_cards.change(loaded, edit)
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
    return not form.errors
