"""Hourly limits for each address, counted in the database so that every worker shares them."""

import time
from collections.abc import Mapping
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Literal

from django.conf import settings
from django.db.models import F

from game.errors import TooManyError
from game.models import Usage

Action = Literal["create", "register", "analyse", "login", "guess"]
NOUNS = {
    "create": "new matches, tables and score cards",
    "register": "new players",
    "analyse": "hints, reviews and practice moves",
    "login": "failed logins",
    "guess": "wrong codes",
}


def address_of(meta: Mapping[str, str]) -> str:
    """The visitor's address. Only the hops that our own proxies added are believed."""
    hops = [*meta.get("HTTP_X_FORWARDED_FOR", "").split(","), meta.get("REMOTE_ADDR", "")]
    try:
        address = ip_address(hops[-1 - settings.PROXIES].strip())
    except (IndexError, ValueError):
        return hops[-1]
    if isinstance(address, IPv6Address):  # one household has a whole /64
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def count(action: Action, address: str) -> None:
    """Count one use, or raise `TooManyError`."""
    limit = settings.HOURLY_LIMITS[action]
    hour, seconds = divmod(int(time.time()), 3600)
    key = _key(action, hour, address)
    within_limit = Usage.objects.filter(pk=key, count__lt=limit)
    if within_limit.update(count=F("count") + 1):
        return
    if Usage.objects.get_or_create(key=key, hour=hour)[1]:
        Usage.objects.filter(hour__lt=hour).delete()
    if not within_limit.update(count=F("count") + 1):
        wait = 3600 - seconds
        raise TooManyError(
            f"One address is allowed {limit} {NOUNS[action]} an hour. "
            f"Try again in {wait // 60 + 1} min.",
            retry_after=wait,
        )


def refund(action: Action, address: str) -> None:
    """Take back a use that turned out not to count. Counting first is what holds in a race."""
    usage = Usage.objects.filter(pk=_key(action, int(time.time()) // 3600, address), count__gt=0)
    usage.update(count=F("count") - 1)


def _key(action: Action, hour: int, address: str) -> str:
    return f"{action} {hour} {address}"
