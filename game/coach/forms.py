from typing import Any

from django import forms

from game.engine import Move
from game.matches.forehead import UnseenCard
from game.table.forms import MoveField


class LineField(MoveField):
    """Moves separated by spaces."""

    def clean(self, value: Any) -> list[Move | UnseenCard | None]:
        return [self.to_python(move) for move in (value or "").split()]


class PracticeForm(forms.Form):
    line = LineField()
    move = MoveField()


class AnswerForm(forms.Form):
    move = MoveField()
    tries = forms.IntegerField(min_value=0, max_value=10**9, required=False)
