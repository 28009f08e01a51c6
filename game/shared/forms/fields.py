"""Fields that several features use."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from game.errors import RefusedError
from game.models import NAME_LENGTH
from game.players import names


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
    def __init__(
        self,
        label: str,
        required: bool = True,
        autocomplete: str = "off",
        max_length: int = NAME_LENGTH,
    ) -> None:
        too_long = f"A name can have up to {max_length} characters, and this has %(show_value)d."
        super().__init__(
            label=label,
            required=required,
            max_length=max_length,
            error_messages={"required": "Please give a name.", "max_length": too_long},
            widget=forms.TextInput({"autocomplete": autocomplete, "dir": "auto"}),
        )
        del self.widget.attrs["maxlength"]  # a browser would cut the name short without a word

    def to_python(self, value: Any) -> str:
        return names.tidy(str(value or ""))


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
