"""The rules and the blank score grid. Every figure on them comes from the engine."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.engine import Options, parse_cards
from game.engine.rules.options import LARGEST_HANDS, REAL_CARD_PLAYERS, TRUMP_ROTATION
from game.engine.rules.scoring import SCORINGS
from game.players.names import tidy
from game.shared import rule_words, rules_editor
from game.shared.forms import AnyRulesForm, RulesForm

EXAMPLES = ((2, 2), (2, 3), (2, 1), (0, 0))
"""Bids, each with the tricks taken."""


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = _for_the_rules_in_the_link(request)
    options = context["options"]
    context |= {
        "examples": [(bid, tricks, options.score(bid, tricks)) for bid, tricks in EXAMPLES],
        "tables": [replace(options, players=players) for players in LARGEST_HANDS],
        "scorings": [
            (score.name, rule_words.scoring_formula(score), rule_words.scoring_example(score))
            for score in SCORINGS.values()
        ],
        "rotation": [suit.word if suit is not None else "no trump" for suit in TRUMP_ROTATION],
        "example_trick": parse_cards("9C KC 2H AS"),
    }
    return render(request, "rules/rules.html", context, status=_status(context))


@require_safe
def score_sheet(request: HttpRequest) -> HttpResponse:
    context = _for_the_rules_in_the_link(request)
    return render(request, "rules/score_sheet.html", context, status=_status(context))


@require_safe
def preview(request: HttpRequest) -> HttpResponse:
    """What the rules on an editor's form come to, which its script asks as they change."""
    query = request.GET.dict()
    # A score card's form has names where the others have a number of players.
    named = sum(bool(tidy(text)) for field, text in query.items() if field.startswith("name"))
    players = named if named in REAL_CARD_PLAYERS else Options().players
    form = AnyRulesForm({"players": players, **query, "start_from": ""})
    return render(request, "parts/rules_preview.html", {"preview": rules_editor.preview(form)})


def _for_the_rules_in_the_link(request: HttpRequest) -> dict[str, Any]:
    form = RulesForm.from_link(request.GET)
    options = form.options if form.is_valid() else Options()
    return {
        "form": form,
        "options": options,
        "is_standard": options == Options(),
        "length": rule_words.match_length(options),
        "brief": rule_words.rules_in_brief(options),
        "formula": rule_words.scoring_formula(options.scheme),
        "seats": range(options.players),
        "rounds": [(size, options.trump_suit(i)) for i, size in enumerate(options.hand_sizes)],
    }


def _status(context: dict[str, Any]) -> int:
    return 400 if context["form"].errors else 200
