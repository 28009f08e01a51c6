from pathlib import Path
from typing import Any

from django.core.management import CommandError, call_command
from django.core.management.base import BaseCommand, CommandParser

from ..files import create_private


class Command(BaseCommand):
    help = "Write matches, sessions and admins to a new file that `loaddata` reads."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.suffix != ".jsonl":
            raise CommandError("Give a file name that ends in .jsonl.")
        create_private(file)
        # `migrate` makes these afresh in the new database, with ids of its own.
        remade = ["contenttypes", "auth.permission"]
        call_command(
            "dumpdata", exclude=remade, natural_foreign=True, format="jsonl", output=str(file)
        )
        self.stdout.write(f"Saved {file}")
