from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from game.daily import deals
from game.engine import Options


@pytest.fixture
def clock(monkeypatch):
    """Sets the server's time, by day of January next year and hour in UTC. It keeps running."""
    real_now = timezone.now

    def set_to(day, hour=11, minute=0):
        start = datetime(real_now().year + 1, 1, 1, tzinfo=UTC)
        offset = start + timedelta(days=day - 1, hours=hour, minutes=minute) - real_now()
        monkeypatch.setattr(timezone, "now", lambda: real_now() + offset)
        return timezone.now().date()

    return set_to


@pytest.fixture
def short_days(monkeypatch):
    monkeypatch.setattr(deals, "RULES", Options(hands=(2, 1)))
