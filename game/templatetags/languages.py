"""What a page needs to be in one of several languages."""

import hashlib
from pathlib import Path
from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language, to_locale

from game.shared import typed_words
from game.shared.language_cache import cache_by_language
from game.shared.links import link_to

register = template.Library()
register.simple_tag(typed_words.typed_words, name="typed_words")


@register.inclusion_tag("parts/language_chooser.html", takes_context=True)
def language_chooser(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    query = request.GET.copy()
    query.pop("lang", None)  # which would undo the choice
    return {
        "languages": tuple(settings.LANGUAGES),
        "chosen": get_language(),
        "next": f"{request.path}?{query.urlencode()}" if query else request.path,
    }


@register.inclusion_tag("parts/language_links.html", takes_context=True)
def language_links(context: template.Context) -> dict[str, Any]:
    """For a public page: tells search engines its address in each language."""
    request = context["request"]
    return {"languages": settings.LANGUAGES, "address": link_to(request, request.path)}


@register.simple_tag
@cache_by_language
def script_messages_url() -> str:
    """It changes with the language and with its translations, so a stored copy is never stale."""
    language = get_language() or settings.LANGUAGE_CODE
    compiled = Path(to_locale(language), "LC_MESSAGES", "djangojs.mo")
    files = (Path(folder) / compiled for folder in settings.LOCALE_PATHS)
    content = b"".join(file.read_bytes() for file in files if file.exists())
    version = hashlib.sha256(content).hexdigest()[:8]
    return reverse("script_messages", query={"lang": language, "v": version})
