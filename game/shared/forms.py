"""Everything that a browser sends is read by one of these."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from typing import Any, Self

from django import forms
from django.http import QueryDict

from game.engine import LEVELS, Move, Options, parse_move
from game.engine.rules.options import LARGEST_HANDS, SEQUENCES, TRUMP_RULES
from game.engine.rules.scorekeeper import COLUMNS
from game.engine.rules.scoring import SCORINGS
from game.models import NAME_LENGTH
from game.players import names
from game.players.preferences import Preferences

from . import words

USUAL_CHOICES = {"standard", "exact", "down-up", "down", "up"}
"""Any other scoring or sequence is a house rule, and starts folded away."""
FEWEST_PLAYERS, MOST_PLAYERS = min(LARGEST_HANDS), max(LARGEST_HANDS)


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


class MoveField(forms.Field):
    def to_python(self, value: Any) -> Move | None:
        try:
            return parse_move(value) if value else None
        except ValueError:
            raise forms.ValidationError("That isn’t a bid or a card.") from None


class LineField(MoveField):
    """Moves separated by spaces."""

    def clean(self, value: Any) -> list[Move | None]:
        return [self.to_python(move) for move in (value or "").split()]


class RulesForm(forms.Form):
    players = Choice(label="Players", choices=[(n, n) for n in LARGEST_HANDS], coerce=int)
    hook = switch("The hook", "The dealer may not make the bids add up to the number of tricks.")
    scoring = Choice(label="Scoring", choices=[(key, each.name) for key, each in SCORINGS.items()])
    sequence = Choice(label="Hand sizes", choices=SEQUENCES.items())
    trump = Choice(label="Trump", choices=TRUMP_RULES.items(), required=False, empty_value="turned")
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
        return Options(**{each.name: self.cleaned_data[each.name] for each in fields(Options)})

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


class TableForm(MatchForm):
    hints = switch("Allow hints", "Anyone may ask what Expert would do in their seat.")


class OptionsForm(MatchForm):
    pace = Choice(label="Pace", choices=titled(("slow", "normal", "instant")))
    four_colour = switch("Four-colour deck", "Blue diamonds and green clubs.")
    confirm = switch("Confirm each card", "Tap once to lift a card, and again to play it.")
    auto_play = switch("Play forced cards for me", "When only one card is allowed.")
    sound = switch("Sound on my turn", "With friends, when this tab is in the background.")

    @classmethod
    def showing(cls, preferences: Preferences) -> Self:
        return cls(initial=asdict(preferences) | asdict(preferences.options))

    @property
    def preferences(self) -> Preferences:
        chosen: dict[str, Any] = self.cleaned_data | {"options": self.options}
        return Preferences(**{each.name: chosen[each.name] for each in fields(Preferences)})


class ScoreCardForm(RulesForm):
    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(None if data is None else data.copy(), initial=asdict(Options()))
        for number in range(1, MOST_PLAYERS + 1):
            self.fields[f"name{number}"] = NameField(f"Player {number}", required=False)
        self.fields["players"].required = False
        if self.is_bound:
            given = sum(bool(names.tidy(field.value() or "")) for field in self.name_fields)
            self.data["players"] = max(given, FEWEST_PLAYERS)  # type: ignore[index]

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [field for field in self if isinstance(field.field, NameField)]

    @property
    def names(self) -> list[str]:
        return [name for field in self.name_fields if (name := self.cleaned_data.get(field.name))]

    def clean(self) -> None:
        if not self.errors and len(self.names) < FEWEST_PLAYERS:
            raise forms.ValidationError(f"Give at least {FEWEST_PLAYERS} names.")


class NameForm(forms.Form):
    name = NameField("Your name", autocomplete="nickname")


class TurnForm(forms.Form):
    turn = forms.IntegerField(min_value=0)


class MoveForm(TurnForm):
    move = MoveField()


class PracticeForm(forms.Form):
    line = LineField()
    move = MoveField()


class CellForm(forms.Form):
    round = forms.IntegerField(min_value=1)
    column = Choice(choices=titled(COLUMNS))
    player = forms.IntegerField(min_value=0)


class EntryForm(CellForm):
    value = forms.IntegerField()
