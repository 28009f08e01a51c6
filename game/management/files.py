from pathlib import Path

from django.core.management import CommandError


def create_private(file: Path) -> None:
    """A new file for a copy of the database, which holds sessions and private links."""
    try:
        file.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise CommandError(f"Cannot make {file}: {error.strerror}.") from error
