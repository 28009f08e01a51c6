import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.core.management.commands import loaddata
from django.core.serializers import jsonl
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from game.models import Match, Player

FORMAT_1 = ("game", "0001_initial")


class Command(loaddata.Command):
    """Django's command, which also checks a file of `export_site` and reads those of format 1."""

    def handle(self, *fixture_labels: str, **options: Any) -> None:
        file = Path(fixture_labels[0])
        if len(fixture_labels) > 1 or file.suffix != ".jsonl" or not file.is_file():
            super().handle(*fixture_labels, **options)
            return
        kinds = {_kind(row) for row in _rows(file)}
        if not kinds:
            raise CommandError(f"{file} is empty. Nothing was loaded.")
        if Player._meta.db_table not in connection.introspection.table_names():
            raise CommandError("Run `ohhell migrate` first. Nothing was loaded.")
        # Rows are loaded by number, so one site's players would take over another's seats.
        if any(model._default_manager.exists() for model in (Player, Match, Session)):
            raise CommandError("This database already holds a site. Nothing was loaded.")
        if "format 1" in kinds or ("player’s session" in kinds and "game.player" not in kinds):
            self.verbosity = options["verbosity"]
            self._load_format_1(file)
        else:
            super().handle(*fixture_labels, **options)

    def _load_format_1(self, file: Path) -> None:
        """Take the empty database back to that format, fill it, and let the migrations run."""
        old = MigrationLoader(connection).project_state(FORMAT_1).apps

        class Deserializer(jsonl.Deserializer):
            @staticmethod
            def _get_model_from_node(label: str) -> Any:
                return (old if label.startswith("game.") else apps).get_model(label)

        call_command("migrate", *FORMAT_1, verbosity=0)
        try:
            with transaction.atomic(), file.open(encoding="utf-8") as lines:
                models, count = set(), 0
                for row in Deserializer(lines):
                    row.save()
                    models.add(type(row.object))
                    count += 1
                self.reset_sequences(connection, models)
        finally:
            call_command("migrate", verbosity=0)
        if self.verbosity:
            self.stdout.write(f"Installed {count} object(s) of format 1, and migrated them")


def _rows(file: Path) -> Iterator[dict[str, Any]]:
    try:
        with file.open(encoding="utf-8") as lines:
            yield from (json.loads(line) for line in lines if line.strip())
    except (OSError, ValueError) as error:
        raise CommandError(f"Cannot read {file}: {error}. Nothing was loaded.") from error


def _kind(row: dict[str, Any]) -> str:
    """The row's model, or what else about it tells the formats apart."""
    match row:
        case {"model": "game.handover"} | {"model": "game.match", "fields": {"replay_key": _}}:
            return "format 1"
        case {"model": "game.scorecard", "fields": {"player": str()}}:
            return "format 1"
        case {"model": "sessions.session", "fields": {"session_data": str(data)}} if "{" in data:
            return "player’s session"  # plain JSON, where an admin's is signed
        case {"model": str(model)}:
            return model
    raise CommandError("That is not a file of `export_site`. Nothing was loaded.")
