from uuid import uuid4

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.players.once import FIELD

register = template.Library()


@register.simple_tag
def once() -> SafeString:
    """For a form that creates something. Its view gives that thing the id `once.form_id`."""
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, uuid4())
