"""Fields that several features use, and the form for a table's rules."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any, Self

from django import forms
from django.http import QueryDict
from django.utils.http import urlencode

from game.engine import LEVELS, Options
from game.engine.rules.options import LARGEST_HANDS, TRUMP_RULES
from game.engine.rules.scoring import SCORINGS
from game.engine.rules.sequences import SEQUENCES
from game.errors import RefusedError
from game.models import NAME_LENGTH
from game.players import names

from . import words

USUAL_CHOICES = {"standard", "exact", "down-up", "down", "up"}
"""Any other scoring or sequence is a house rule, and starts folded away."""
SEQUENCE_CHOICES = ("down-up", "down", "up", "up-down")
TRUMP_CHOICES = ("turned", "rotating", "spades")


class Choice(forms.TypedChoiceField):
    """One of a few values, whatever its letter case or stray spaces."""

    widget = forms.RadioSelect

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).strip().lower()


class Switch(forms.CheckboxInput):
    """A checkbox that a link can also turn off, with `hook=off`."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return str(data.get(name, "")).strip().lower() not in ("", "0", "false", "no", "off")


def switch(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False, widget=Switch)


def titled(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(value, value.title()) for value in values]


class NameField(forms.CharField):
    def __init__(self, label: str, required: bool = True, autocomplete: str = "off") -> None:
        too_long = f"A name can have up to {NAME_LENGTH} characters, and this has %(show_value)d."
        super().__init__(
            label=label,
            required=required,
            max_length=NAME_LENGTH,
            error_messages={"required": "Please give a name.", "max_length": too_long},
            widget=forms.TextInput({"autocomplete": autocomplete, "dir": "auto"}),
        )
        del self.widget.attrs["maxlength"]  # a browser would cut the name short without a word

    def to_python(self, value: Any) -> str:
        return names.tidy(str(value or ""))


class RulesForm(forms.Form):
    players = Choice(label="Players", choices=[(n, n) for n in LARGEST_HANDS], coerce=int)
    hook = switch("The hook", "The dealer may not make the bids add up to the number of tricks.")
    scoring = Choice(label="Scoring", choices=[(key, each.name) for key, each in SCORINGS.items()])
    sequence = Choice(
        label="Hand sizes", choices=[(key, SEQUENCES[key]) for key in SEQUENCE_CHOICES]
    )
    trump = Choice(
        label="Trump",
        choices=[(key, TRUMP_RULES[key]) for key in TRUMP_CHOICES],
        required=False,
        empty_value="turned",
    )
    largest_hand = Choice(
        label="Largest hand",
        choices=[("", "As usual"), *((n, n) for n in range(max(LARGEST_HANDS.values()), 0, -1))],
        coerce=int,
        required=False,
        empty_value=None,
        widget=forms.Select,
    )

    @classmethod
    def from_link(cls, query: QueryDict) -> Self:
        """The standard rules, with whatever the query changes."""
        return cls(asdict(Options()) | query.dict())

    @property
    def options(self) -> Options:
        return Options(**{name: self.cleaned_data[name] for name in RulesForm.base_fields})

    @property
    def length(self) -> str:
        """How many rounds the choices on show would make."""
        shown = RulesForm({name: self[name].value() for name in RulesForm.base_fields})
        return words.match_length(shown.options) if shown.is_valid() else ""

    @property
    def has_house_rules(self) -> bool:
        chosen = {self["scoring"].value(), self["sequence"].value()}
        is_usual = chosen <= USUAL_CHOICES and self["trump"].value() in ("turned", None)
        return not is_usual or bool(self["largest_hand"].value())

    def radios(self) -> dict[str, dict[str, list[tuple[Any, str]]]]:
        """The scoring and sequence buttons, each with its help, split into usual and house."""
        scoring_help = {
            key: f"{words.scoring_formula(score)} {words.scoring_example(score)}"
            for key, score in SCORINGS.items()
        }
        groups: dict[str, dict[str, list[tuple[Any, str]]]] = {"usual": {}, "house": {}}
        for name in ("scoring", "sequence", "trump"):
            for radio in self[name]:
                value = radio.data["value"]
                group = groups["usual" if value in USUAL_CHOICES else "house"]
                group.setdefault(name, []).append((radio, scoring_help.get(value, "")))
        return groups


class MatchForm(RulesForm):
    level = Choice(label="Computer opponents", choices=titled(LEVELS))


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The data of a form that only the site's own buttons fill in."""
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        raise RefusedError(f"That didn’t make sense, so nothing changed. {field}: {errors[0]}")
    return form.cleaned_data


def optional_number(query: QueryDict, name: str) -> int | None:
    """A number that only chooses what to show, so that a bad one counts as none."""
    try:
        return forms.IntegerField(required=False, min_value=0).clean(query.get(name))  # type: ignore[no-any-return]
    except forms.ValidationError:
        return None


def rules_query(options: Options) -> str:
    """The query that makes the rules page and the grid show these rules."""
    standard = asdict(Options())
    changed = {name: value for name, value in asdict(options).items() if value != standard[name]}
    return f"?{urlencode(changed)}" if changed else ""
