"""Copies of the database, which hold sessions and private links."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from ohhell_site.data_folder import LEFT_BEHIND

COUNTED = {
    "game_match": "matches",
    "game_scorecard": "score cards",
    "django_session": "sessions",
    "auth_user": "admins",
}
"""Tables that every format has."""


@contextmanager
def new_private_file(file: Path) -> Iterator[Path]:
    """A draft to write, which takes the name `file` only once it is whole and on the disk."""
    if file.exists():
        raise CommandError(f"Cannot make {file}: File exists.")
    try:
        with tempfile.TemporaryDirectory(prefix=".ohhell-", dir=file.parent) as folder:
            draft = Path(folder, f"draft{file.suffix}")
            draft.touch(mode=0o600)
            yield draft
            flush(draft)
            draft.rename(file)
    except OSError as error:
        raise CommandError(f"Cannot make {file}: {error.strerror}.") from error


def flush(file: Path) -> None:
    with file.open("rb") as opened:
        os.fsync(opened.fileno())


def database_in_use() -> str:
    """Where the site's data is, having made sure that it is there."""
    config = connection.settings_dict
    place = str(config["NAME"])
    if connection.vendor == "postgresql":
        place = f"PostgreSQL’s database {place} on {config['HOST'] or 'this machine'}"
    elif (marker := settings.DATA_DIR / LEFT_BEHIND).exists():
        raise CommandError(
            f"{place} is out of date: this site was last served from PostgreSQL. "
            f"Set DATABASE_URL, or delete {marker} if you do mean the old file."
        )
    if not set(COUNTED) <= set(connection.introspection.table_names()):
        raise CommandError(f"{place} holds no site. Check OHHELL_DATA and DATABASE_URL.")
    return place


def migrated_database() -> str:
    """As `database_in_use`, for a command that reads it through today's models."""
    place, executor = database_in_use(), MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError(f"{place} is in an older format. Run `ohhell migrate` first.")
    return place


def contents(cursor: Any) -> str:
    """What a database of any format holds, in words."""
    counts = []
    for table, noun in COUNTED.items():
        cursor.execute(f"SELECT count(*) FROM {table}")
        counts.append(f"{noun}: {cursor.fetchone()[0]}")
    cursor.execute("SELECT max(updated) FROM game_match")
    latest = cursor.fetchone()[0]
    return ", ".join(counts) + (f", last played: {str(latest)[:16]} UTC" if latest else "")


def checked_contents(file: Path) -> str:
    """What a SQLite file holds. Raises `sqlite3.Error` unless it is a sound copy of a site."""
    with closing(sqlite3.connect(file)) as copy:
        (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        return contents(copy.cursor())
