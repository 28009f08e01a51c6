"""Fills a scratch database for `growth.py`. It runs inside that site's `shell`."""

from datetime import timedelta
from uuid import uuid4

from django.contrib.sessions.models import Session
from django.db import connection

from game.models import Match, Seat, new_secret

BATCH = 1000


def multiply(total: int) -> None:
    """Copy the one stored match, each time for a new player with a session of their own."""
    match, session = Match.objects.values().get(), Session.objects.values().get()
    seats = list(Seat.objects.values("position", "name", "player"))
    for start in range(0, total, BATCH):
        copies = Match.objects.bulk_create(
            Match(**{**match, "id": uuid4(), "created": match["created"] - timedelta(minutes=age)})
            for age in range(start, start + BATCH)
        )
        Seat.objects.bulk_create(
            Seat(**{**seat, "match": copy, "player": seat["player"] and new_secret()})
            for copy in copies
            for seat in seats
        )
        Session.objects.bulk_create(
            Session(**{**session, "session_key": new_secret()}) for _ in copies
        )
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum would have by now
