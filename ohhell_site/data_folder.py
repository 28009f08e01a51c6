"""The files in OHHELL_DATA. Each is private, and belongs to the folder's owner whoever makes it."""

import fcntl
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

DATABASE = "ohhell.sqlite3"
DATABASE_SUFFIXES = ("", "-wal", "-shm", "-journal")
LEFT_BEHIND = "moved-to-postgresql"
"""Marks the SQLite database beside it as one that the site no longer uses."""


class InUseError(Exception):
    pass


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise ImproperlyConfigured(f"OHHELL_DATA cannot hold the site’s files: {error}") from error


def hand_to_owner(file: Path, folder: Path) -> None:
    """A private file of root's would lock the site out."""
    if os.geteuid() == 0:
        owner = folder.stat()
        os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _keep_private(file: Path) -> None:
    with suppress(FileNotFoundError):
        if file.stat().st_mode & 0o077:
            file.chmod(0o600)


@cache
def secret_key(folder: Path) -> str:
    """Made on first use."""
    path = folder / "secret-key"
    with _writing_in(folder):
        if not path.exists():
            # A link appears whole or not at all, even when two servers start together.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                print(secrets.token_urlsafe(50), file=draft, flush=True)
                hand_to_owner(Path(draft.name), folder)
                path.hardlink_to(draft.name)
        _keep_private(path)
        return path.read_text().strip()


def create_database(file: Path) -> None:
    """Make it unless it exists. SQLite gives the files beside it the same mode and owner."""
    with _writing_in(file.parent), suppress(FileExistsError):
        file.touch(mode=0o600, exist_ok=False)
        hand_to_owner(file, file.parent)


def protect_database(folder: Path) -> None:
    """Close a database that was copied in, or made under a wide umask, to other users."""
    if folder.is_dir():
        with _writing_in(folder):
            for suffix in DATABASE_SUFFIXES:
                _keep_private(folder / f"{DATABASE}{suffix}")


def note_database(folder: Path, vendor: str) -> None:
    """Remember which database is being served, so that nobody backs up the other."""
    with _writing_in(folder):
        if vendor == "sqlite":
            (folder / LEFT_BEHIND).unlink(missing_ok=True)
        elif (folder / DATABASE).exists():
            (folder / LEFT_BEHIND).touch()


@contextmanager
def in_use(folder: Path, alone: bool = False) -> Iterator[None]:
    """Servers share the folder, and wait for a restore, which must have it `alone`."""
    with _writing_in(folder):
        descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
        except BlockingIOError:
            raise InUseError from None
        yield
    finally:
        os.close(descriptor)
