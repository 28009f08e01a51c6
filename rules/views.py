"""The rules and the blank score grid. Every figure on them comes from the engine."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.engine import Options, parse_cards
from game.engine.rules.options import LARGEST_HANDS, TRUMP_ROTATION
from game.engine.rules.scoring import SCORINGS
from game.shared import words
from game.shared.forms import RulesForm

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
            (score.name, words.scoring_formula(score), words.scoring_example(score))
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


def _for_the_rules_in_the_link(request: HttpRequest) -> dict[str, Any]:
    form = RulesForm.from_link(request.GET)
    options = form.options if form.is_valid() else Options()
    return {
        "form": form,
        "options": options,
        "is_standard": options == Options(),
        "length": words.match_length(options),
        "brief": words.rules_in_brief(options),
        "formula": words.scoring_formula(options.scheme),
        "seats": range(options.players),
        "rounds": [(size, options.trump_suit(i)) for i, size in enumerate(options.hand_sizes)],
    }


def _status(context: dict[str, Any]) -> int:
    return 400 if context["form"].errors else 200
