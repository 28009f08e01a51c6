"""Connections that threads borrow, since each one keeps two files open."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from ...queues import QUEUED_FOR_CONNECTION, Queue

CONNECTIONS = 16


class Pool:
    def __init__(self) -> None:
        self._queue = Queue(CONNECTIONS, QUEUED_FOR_CONNECTION)
        self._idle: list[sqlite3.Connection] = []
        self.holds_deleted_rows = False
        self._next_erasure = 0.0

    def take(self, connect: Callable[[], sqlite3.Connection]) -> sqlite3.Connection:
        self._queue.enter()
        with suppress(IndexError):
            return self._idle.pop()
        try:
            return connect()
        except BaseException:
            self._queue.leave()
            raise

    def give_back(self, connection: sqlite3.Connection) -> None:
        try:
            if connection.in_transaction:
                connection.close()
                return
            if self.holds_deleted_rows and time.monotonic() >= self._next_erasure:
                self._erase_deleted_rows(connection)
            self._idle.append(connection)
        finally:
            self._queue.leave()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _erase_deleted_rows(self, connection: sqlite3.Connection) -> None:
        """`secure_delete` blanks a row, but older copies last until the log is emptied.

        That holds up writers while it waits for readers, so it gives up early and is tried again.
        """
        self.holds_deleted_rows, is_busy = False, True
        connection.execute("PRAGMA busy_timeout = 50")
        with suppress(sqlite3.OperationalError):  # as when the disk is full
            is_busy = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
        connection.execute(f"PRAGMA busy_timeout = {settings.LOCK_SECONDS * 1000}")
        if is_busy:
            self.holds_deleted_rows, self._next_erasure = True, time.monotonic() + 1


_pools: dict[Path, Pool] = {}


def pool_for(file: Path) -> Pool:
    return _pools.get(file) or _pools.setdefault(file, Pool())
