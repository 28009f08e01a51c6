from pathlib import Path
from typing import Any

from django.core.management import CommandError, call_command
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from ..files import contents, migrated_database, new_private_file


class Command(BaseCommand):
    help = "Write matches, sessions and admins to a new file that `loaddata` reads."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.suffix != ".jsonl":
            raise CommandError("Give a file name that ends in .jsonl.")
        source = migrated_database()
        # `migrate` makes these afresh in the new database, with ids of its own.
        remade = ["contenttypes", "auth.permission"]
        with new_private_file(file) as draft:
            call_command(
                "dumpdata", exclude=remade, natural_foreign=True, format="jsonl", output=str(draft)
            )
        with connection.cursor() as cursor:
            self.stdout.write(f"Saved {file} from {source}\nIt holds {contents(cursor)}")
