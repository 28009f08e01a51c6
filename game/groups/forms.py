from typing import Any

from django import forms

from game.friends.forms import NameForm


class ArrivalForm(NameForm):
    """A name is not needed to watch, nor to ask for a seat that has one."""

    seat = forms.IntegerField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = not {"watch", "seat"} & set(self.data)


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Table code",
        max_length=40,
        error_messages={"required": "Please type the code."},
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
