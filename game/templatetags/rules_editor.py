from typing import Any

from django import template

from game.shared import rules_editor
from game.shared.forms import RulesForm

register = template.Library()


@register.inclusion_tag("parts/rules_editor.html", name="rules_editor")
def editor(form: RulesForm) -> dict[str, Any]:
    preview = rules_editor.preview(rules_editor.as_shown(form))
    return {"form": form, **rules_editor.choices(form), "preview": preview}
