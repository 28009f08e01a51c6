"""Which dates are open. A date is open for as long as it is the date somewhere."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone
from django.utils.timesince import timeuntil

FURTHEST_AHEAD, FURTHEST_BEHIND = timedelta(hours=14), timedelta(hours=12)
"""The world's time zones, from UTC."""
DAY = timedelta(days=1)


def earliest_open() -> date:
    return (timezone.now() - FURTHEST_BEHIND).date()


def is_open(day: date) -> bool:
    return earliest_open() <= day <= (timezone.now() + FURTHEST_AHEAD).date()


def has_closed(day: date) -> bool:
    return day < earliest_open()


def time_left(day: date) -> str:
    closes = datetime.combine(day + DAY, time(), UTC) + FURTHEST_BEHIND
    return timeuntil(closes, timezone.now())


def players_today(claimed: str) -> date:
    """The date on the player's clock. If that is missing, or is no one's date now, UTC's."""
    try:
        day = date.fromisoformat(claimed)
    except ValueError:
        return timezone.now().date()
    return day if is_open(day) else timezone.now().date()
