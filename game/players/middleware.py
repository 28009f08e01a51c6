"""The player's cookie.

Django's own session middleware deletes or replaces a cookie that it does not know. This one never
does, so a start on the wrong database, or a restored backup, takes nobody's matches for good.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpResponse

from .sessions import LIFETIME
from .visitor import Visitor

COOKIE = "ohhell_player"
FORMAT_1_COOKIE = "sessionid"
"""Only ever read: cookies ignore ports, so it may belong to another Django site on this host."""
SESSION_KEY = re.compile(r"[a-z0-9]{32}")


def visitor_middleware(
    get_response: Callable[[Any], HttpResponse],
) -> Callable[[Any], HttpResponse]:
    """Sets `request.visitor`, and renews their session and cookie on any use of the site."""

    def middleware(request: Any) -> HttpResponse:
        own, older = (request.COOKIES.get(name, "") for name in (COOKIE, FORMAT_1_COOKIE))
        keys = [key if SESSION_KEY.fullmatch(key) else "" for key in (own, older)]
        request.visitor = visitor = Visitor(request.META, *keys)
        response = get_response(request)
        if response.status_code < 400 and response.status_code != 204:  # a poll with no news
            with suppress(DatabaseError):  # the rules page works without a database
                visitor.renew_if_due()
            if request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):  # the page has a form
                visitor.offer_key()
        if visitor.key_to_send:
            response.set_cookie(
                COOKIE,
                visitor.key_to_send,
                max_age=LIFETIME,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware
