import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.core.management.base import BaseCommand, CommandParser
from django.db import DatabaseError, connection

from ..files import checked_contents, database_in_use, new_private_file


class Command(BaseCommand):
    help = "Copy the SQLite database to a new file and check it, safely while the site runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL: back it up with pg_dump.")
        try:
            source = database_in_use()
            with new_private_file(file) as draft, connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
                held = checked_contents(draft)
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"The backup failed: {error}") from error
        self.stdout.write(f"Saved {file} from {source}\nIt holds {held}")
