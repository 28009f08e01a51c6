"""SQLite that erases what is deleted, and is never made by accident.

Each of a worker's few threads keeps its connection.
"""

import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any
from weakref import WeakSet

from django.conf import settings
from django.db.backends.sqlite3 import base

_is_erasing = ContextVar("is_erasing", default=True)


@contextmanager
def without_erasure() -> Iterator[None]:
    """For deleting rows that are nobody's."""
    before = _is_erasing.set(False)
    try:
        yield
    finally:
        _is_erasing.reset(before)


class Cursor(base.SQLiteCursorWrapper):
    database: "DatabaseWrapper"

    def execute(self, query: str, params: Any = None) -> Any:
        super().execute(query, params)
        if self.rowcount > 0 and query.startswith("DELETE") and _is_erasing.get():
            self.database.has_deleted_rows = True
        return self


class DatabaseWrapper(base.DatabaseWrapper):
    has_deleted_rows = False
    _retry_erasure_at = math.inf  # for all threads, since any may be the next to have a request

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not (file := Path(conn_params["database"])).exists():
            raise sqlite3.OperationalError(
                f"There is no database at {file}. Set OHHELL_DATA or DATABASE_URL as the site "
                "has them, or make a new one with `ohhell migrate`."
            )
        self._cursors: WeakSet[Cursor] = WeakSet()
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(Cursor)
        cursor.database = self
        self._cursors.add(cursor)
        return cursor

    def _start_transaction_under_autocommit(self) -> None:
        # Django leaves this cursor open when BEGIN times out. The thread that collected it would
        # wait for this connection, perhaps while holding the lock that this one is waiting for.
        with self.cursor() as cursor:
            cursor.execute("BEGIN IMMEDIATE")

    def close_if_unusable_or_obsolete(self) -> None:
        """Django calls this as each request starts and ends."""
        self._tidy()
        super().close_if_unusable_or_obsolete()

    def close(self) -> None:
        self._tidy()
        super().close()

    def _tidy(self) -> None:
        if self.connection is None or self.in_atomic_block:
            return
        # A query left half read would show the next request the database as it was then.
        with suppress(KeyError):  # any thread may collect the last one, so we cannot ask first
            while True:
                self._cursors.pop().close()
        if self.has_deleted_rows or time.monotonic() >= self._retry_erasure_at:
            self._erase_deleted_rows()

    def _erase_deleted_rows(self) -> None:
        """`secure_delete` blanks a row, but older copies last until the log is emptied.

        That holds up writers while it waits for readers, so it gives up early and is tried again.
        """
        self.has_deleted_rows, DatabaseWrapper._retry_erasure_at, is_busy = False, math.inf, True
        self.connection.execute("PRAGMA busy_timeout = 50")
        with suppress(sqlite3.OperationalError):  # as when the disk is full
            is_busy = self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
        self.connection.execute(f"PRAGMA busy_timeout = {settings.LOCK_SECONDS * 1000}")
        if is_busy:
            DatabaseWrapper._retry_erasure_at = time.monotonic() + 1
