from typing import Any

from django import template

from game.houserules import editor
from game.houserules.forms import RulesForm

register = template.Library()


@register.simple_tag(takes_context=True)
def own_games(context: template.Context) -> tuple[editor.StartingPoint, ...]:
    request = context.get("request")
    return editor.own_games(request.visitor.player_id) if request else ()


@register.inclusion_tag("game/houserules/editor.html", takes_context=True)
def rules_editor(context: template.Context, form: RulesForm) -> dict[str, Any]:
    shown = editor.as_shown(form)
    return {
        "form": form,
        **editor.choices(form, shown),
        "own_games": context["own_games"],
        "preview": editor.preview(shown),
        "is_score_card": form.real_cards,
        "is_rule_set": context.get("is_rule_set"),
    }
