"""Waiting for a friend's move (long polling), across any number of workers and servers.

A waiting request sleeps without a database connection. One thread in each worker reads the
revisions of all the matches being waited on, so the cost does not grow with the waiters.
"""

import logging
import threading
import time
from dataclasses import dataclass, field
from uuid import UUID

from django.conf import settings
from django.db import Error, close_old_connections, connection

from game.models import Match

HOLD_SECONDS = 6.0
CHECK_SECONDS = 0.05

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class _Waiter:
    match_id: UUID
    revision: int
    changed: threading.Event = field(default_factory=threading.Event)


_lock = threading.Lock()
_waiters: set[_Waiter] = set()
_watcher: threading.Thread | None = None


def wait_for_change(match: Match) -> bool:
    """Sleep until the match changes or the hold runs out. False if no thread can be spared."""
    global _watcher
    waiter = _Waiter(match.pk, match.revision)
    with _lock:
        if len(_waiters) >= settings.WAITING_THREADS:
            return False
        _waiters.add(waiter)
        if _watcher is None:
            _watcher = threading.Thread(target=_watch, daemon=True)
            _watcher.start()
    try:
        close_old_connections()  # hands a PostgreSQL connection back to the pool
        waiter.changed.wait(HOLD_SECONDS)
    finally:
        with _lock:
            _waiters.remove(waiter)
    return True


def announce(match_id: UUID) -> None:
    """Wake this worker's waiters at once. Other workers find out at their next check."""
    with _lock:
        for waiter in _waiters:
            if waiter.match_id == match_id:
                waiter.changed.set()


def _watch() -> None:
    global _watcher
    while True:
        time.sleep(CHECK_SECONDS)
        with _lock:
            if not (waiters := list(_waiters)):
                _watcher = None
                break
        try:
            matches = Match.objects.filter(pk__in={waiter.match_id for waiter in waiters})
            revisions = dict(matches.values_list("pk", "revision"))
        except Error as error:
            logger.warning("Cannot check for moves: %s", error)
            connection.close()
            time.sleep(1)
            continue
        for waiter in waiters:
            if revisions.get(waiter.match_id) != waiter.revision:
                waiter.changed.set()
    connection.close()
