from django import forms
from django.http import QueryDict

from game.engine.rules.options import LARGEST_HANDS
from game.engine.rules.scorekeeper import COLUMNS
from game.players import names
from game.shared.forms import Choice, NameField, RulesForm, titled

FEWEST_PLAYERS, MOST_PLAYERS = min(LARGEST_HANDS), max(LARGEST_HANDS)


class ScoreCardForm(RulesForm):
    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data)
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


class CellForm(forms.Form):
    round = forms.IntegerField(min_value=1)
    column = Choice(choices=titled(COLUMNS))
    player = forms.IntegerField(min_value=0)


class EntryForm(CellForm):
    value = forms.IntegerField()


class SeatingForm(forms.Form):
    """Each button is named for what it does, and its value is the player's number."""

    up = forms.IntegerField(required=False)
    down = forms.IntegerField(required=False)
    deal = forms.IntegerField(required=False)
