"""Solo players who each move every three seconds, at the target and past saturation."""

from collections.abc import Iterator

from .sites import DATABASES, site
from .swarm import swarm

CROWDS = [("AgainstStandard", 200), ("AgainstExpert", 60)]
OVERLOADS = [("AgainstStandard", 600), ("AgainstExpert", 150)]


def measure(database: str, kind: str, users: int, baseline: bool = False) -> str:
    with site(database, None, baseline) as (server, _):
        outcome = swarm(server, [kind], users, seconds=50)
    version = "baseline" if baseline else "now"
    return f"{version}, {database}, {users} {kind}: {outcome.timing('move')}; {outcome}"


def run() -> Iterator[str]:
    yield from (measure(database, *CROWDS[-1], baseline=True) for database in DATABASES)
    yield from (measure(database, *crowd) for database in DATABASES for crowd in CROWDS)
    yield from (measure("SQLite", *crowd) for crowd in OVERLOADS)
