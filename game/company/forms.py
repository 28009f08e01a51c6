from django import forms

from game.shared.reactions import EMOJI, PHRASES


class ReactionForm(forms.Form):
    say = forms.ChoiceField(
        choices=[(text, text) for text in (*EMOJI.values(), *PHRASES)],
        error_messages={"invalid_choice": "That isn’t one of the reactions."},
    )
