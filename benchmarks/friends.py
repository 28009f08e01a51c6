"""Fifty tables of four, by long polling and by short polling."""

from collections.abc import Iterator

from .sites import site
from .swarm import swarm

WAYS = [
    ("long polling, SQLite", "SQLite", {}),
    ("long polling, PostgreSQL", "PostgreSQL", {}),
    ("short polling, SQLite", "SQLite", {"OHHELL_WAITING_THREADS": "0"}),
]


def run() -> Iterator[str]:
    for label, database, settings in WAYS:
        with site(database, None, **settings) as (server, _):
            outcome = swarm(server, ["Friends"], users=50, seconds=70)
        yield f"{label}: {outcome.timing('delivery')}; {outcome.timing('move')}; {outcome}"
