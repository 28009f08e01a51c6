"""Solo players who each move every three seconds, at the target and past saturation."""

from collections.abc import Iterator

from .sites import DATABASES, site
from .swarm import swarm

CROWDS = [("AgainstStandard", 200), ("AgainstExpert", 60)]
OVERLOADS = [("AgainstStandard", 600), ("AgainstExpert", 150)]


def run() -> Iterator[str]:
    runs = [(database, *crowd) for database in DATABASES for crowd in CROWDS]
    for database, kind, users in runs + [("SQLite", *crowd) for crowd in OVERLOADS]:
        with site(database) as (server, _):
            outcome = swarm(server, [kind], users, seconds=50)
        yield f"{database}, {users} {kind}: {outcome.timing('move')}; {outcome}"
