from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection

from ohhell_site import data_folder


class Command(migrate.Command):
    """The one place where an empty SQLite database is made."""

    def execute(self, *args: Any, **options: Any) -> Any:
        only_asks = options["plan"] or options["check_unapplied"]
        if connection.vendor == "sqlite" and not only_asks:
            data_folder.create_database(Path(connection.settings_dict["NAME"]))
        data_folder.protect_database(settings.DATA_DIR)
        return super().execute(*args, **options)
