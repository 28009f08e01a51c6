"""What the rules editor shows beside its fields: choices, previews and refusals."""

import json
from contextlib import suppress
from dataclasses import asdict
from typing import Any, NamedTuple

from django.forms.boundfield import BoundWidget
from django.utils.translation import gettext as _

from game.engine import Options, OptionsError
from game.engine.rules.scoring import SCORINGS
from game.shared.language_cache import cache_by_language

from . import rule_words, scoring_words
from .field_values import TERMS, field_values, rules_query
from .forms import RULE_FIELDS, STANDARD, AnyRulesForm, RulesForm
from .named_games import in_readers_order
from .rule_sets import kept_by

USUAL_CHOICES = {"scoring": ("standard", "exact"), "sequence": ("down-up", "down", "up")}
"""These and the hook are always on show. Any other rule starts folded away."""
SECTIONS = {
    "deals": ("players", "pack", "sequence", "hands", "largest_hand"),
    "scoring": ("scoring", *TERMS),
    "trump": ("trump", "rotation", "no_trump_in_largest"),
    "bidding": ("hook", "hook_from", "bidding", "must_trump", "forehead"),
}


class Radio(NamedTuple):
    widget: BoundWidget
    help: str = ""
    sets: str = ""
    """The other fields that the script fills in when this is chosen, as JSON."""
    keeps: str = ""
    """The fields that it puts back as this choice last had them, with values for a first time."""

    @classmethod
    def of(cls, widget: BoundWidget, hand_size: int) -> "Radio":
        name, value = widget.data["name"], widget.data["value"]
        if name == "scoring" and (scheme := SCORINGS.get(value)):
            example = rule_words.scoring_example(scheme, hand_size)
            help_text = f"{scoring_words.formula(scheme)} {example}"
            return cls(widget, help_text, json.dumps(asdict(scheme)))
        if name == "scoring":
            return cls(widget, keeps=json.dumps(dict.fromkeys(TERMS)))
        if value == "in-turn":
            return cls(widget, keeps=json.dumps({"hook": STANDARD["hook"]}))
        if value == "simultaneous":
            no_hook = json.dumps({"hook": False})
            return cls(widget, _("Nobody bids last, so this is played without a hook."), no_hook)
        return cls(widget)


class StartingPoint(NamedTuple):
    name: str
    query: str
    sets: str

    @classmethod
    def of(cls, name: str, options: Options) -> "StartingPoint":
        values = field_values(options)
        return cls(name, rules_query(options), json.dumps({n: values[n] for n in RULE_FIELDS}))


@cache_by_language
def _named_games() -> list[StartingPoint]:
    return [StartingPoint.of(str(game.name), game.options) for game in in_readers_order().values()]


def own_games(player_id: int) -> tuple[StartingPoint, ...]:
    return tuple(StartingPoint.of(each.name, rules) for each, rules in kept_by(player_id) if rules)


def choices(form: RulesForm, shown: AnyRulesForm) -> dict[str, Any]:
    groups: dict[str, dict[str, list[Radio]]] = {"usual": {}, "house": {}}
    hand_size = rule_words.example_hand_size(None if shown.errors else shown.options)
    for name in ("scoring", "sequence", "trump", "bidding"):
        for widget in form[name]:
            value = widget.data["value"]
            group = groups["usual" if value in USUAL_CHOICES.get(name, ()) else "house"]
            group.setdefault(name, []).append(Radio.of(widget, hand_size))
    return {**groups, "games": _named_games()}


def as_shown(form: RulesForm) -> AnyRulesForm:
    """The rules that any form has on show, bound or not, without its other fields."""
    values = {name: form[name].value() for name in STANDARD if name in form.fields}
    return AnyRulesForm({"real_cards": form.real_cards, "editor": "on"} | values)


def preview(form: RulesForm) -> dict[str, Any]:
    """What the form's rules come to, or why they cannot be played."""
    words = _("%(field)s: %(reason)s")
    problems = {
        section: [
            words % {"field": form[name].label, "reason": error}
            for name in names
            for error in form[name].errors
        ]
        for section, names in SECTIONS.items()
    }
    shown: dict[str, Any] = {"problems": problems, "is_unusual": True}
    if "scoring" in form.cleaned_data:
        with suppress(OptionsError):
            scheme = form.chosen_scoring()
            size = rule_words.example_hand_size(None if form.errors else form.options)
            shown["examples"] = rule_words.example_scores(scheme, size)
            shown["example_hand_size"] = scheme.zero_adds_hand_size and size
    if form.errors:
        return shown
    options = form.options
    return shown | {
        "length": rule_words.match_length(options),
        "for_players": options.real_cards and options.players,
        "query": rules_query(options),
        "deals": rule_words.deals(options),
        "duration": rule_words.duration(options),
        "surprises": list(rule_words.surprises(options)),
        "is_unusual": _has_house_rules(options),
    }


def _has_house_rules(options: Options) -> bool:
    values = field_values(options)
    return any(
        values[name] not in USUAL_CHOICES.get(name, [STANDARD[name]])
        for name in RULE_FIELDS
        if name not in ("hook", *TERMS)
    )
