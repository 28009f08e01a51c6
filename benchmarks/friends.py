"""Tables of four friends: how soon a move reaches the others, beside the baseline."""

from collections.abc import Iterator

from .sites import site
from .swarm import swarm

TABLES = [("SQLite", 100), ("SQLite", 150), ("PostgreSQL", 100)]
SECONDS = 70


def measure(database: str, tables: int, baseline: bool = False) -> str:
    with site(database, None, baseline) as (server, _):
        outcome = swarm(server, ["Friends"], tables, SECONDS)
    kinds = [name for name in outcome.rows if name.startswith(("delivery", "move", "seating"))]
    moves = int(outcome.rows["move"]["Request Count"])
    return (
        f"{'baseline' if baseline else 'now'}, {database}, {tables} tables: "
        f"{'; '.join(map(outcome.timing, kinds))}; {outcome}; "
        f"{1000 * outcome.server_cores * SECONDS / moves:.1f} ms of processor a move in all"
    )


def run() -> Iterator[str]:
    for database, tables in TABLES:
        for baseline in (True, False):
            yield measure(database, tables, baseline)
