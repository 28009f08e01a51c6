"""SQLite, with a pool of connections like PostgreSQL's, and never made by accident."""

import sqlite3
from pathlib import Path
from typing import Any
from weakref import WeakSet

from django.db.backends.sqlite3 import base

from .pool import Pool, pool_for


class Cursor(base.SQLiteCursorWrapper):
    pool: Pool

    def execute(self, query: str, params: Any = None) -> Any:
        super().execute(query, params)
        if self.rowcount > 0 and query.startswith("DELETE"):
            self.pool.holds_deleted_rows = True
        return self


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        file = Path(conn_params["database"])
        self._pool = pool_for(file)
        self._cursors: WeakSet[Cursor] = WeakSet()
        return self._pool.take(lambda: self._open(file, conn_params))

    def _open(self, file: Path, conn_params: dict[str, Any]) -> sqlite3.Connection:
        if not file.exists():
            raise sqlite3.OperationalError(
                f"There is no database at {file}. Set OHHELL_DATA or DATABASE_URL as the site "
                "has them, or make a new one with `ohhell migrate`."
            )
        opened: sqlite3.Connection = super().get_new_connection(conn_params)
        return opened

    def create_cursor(self, name: str | None = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(Cursor)
        cursor.pool = self._pool
        self._cursors.add(cursor)
        return cursor

    def _start_transaction_under_autocommit(self) -> None:
        # Django leaves this cursor open when BEGIN times out. The thread that collected it would
        # wait for this connection, perhaps while holding the lock that this one is waiting for.
        with self.cursor() as cursor:
            cursor.execute("BEGIN IMMEDIATE")

    def _close(self) -> None:
        # A query left half read would show the next borrower the database as it was then.
        for cursor in list(self._cursors):
            cursor.close()
        borrowed, self.connection = self.connection, None
        self._pool.give_back(borrowed)

    def close_pool(self) -> None:
        pool_for(Path(self.settings_dict["NAME"])).close()
