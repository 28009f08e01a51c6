from django import forms

from game.shared.forms import MatchForm, NameField, switch


class NameForm(forms.Form):
    name = NameField("Your name", autocomplete="nickname")


class TableForm(MatchForm):
    hints = switch("Allow hints", "Anyone may ask what Expert would do in their seat.")


class SeatsForm(forms.Form):
    """Each button is named for what it does, and its value is the seat's id."""

    up = forms.IntegerField(required=False)
    down = forms.IntegerField(required=False)
    remove = forms.IntegerField(required=False)
