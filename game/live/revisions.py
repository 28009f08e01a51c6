"""Waiting for a stored game to change, across any number of workers and servers.

A waiter holds no thread and no connection. Each worker reads the revisions of all the games that
are being waited on, in one query however many wait.
"""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import Error, connection

from game.models import Match, ScoreCard

CHECK_SECONDS = 0.05

logger = logging.getLogger(__name__)


class Revision(NamedTuple):
    model: type[Match | ScoreCard]
    id: UUID
    number: int


@dataclass(eq=False)
class _Waiter:
    revision: Revision
    was_current: bool = False
    woken: asyncio.Future[None] = field(default_factory=asyncio.Future)

    def wake(self) -> None:
        if not self.woken.done():
            self.woken.set_result(None)


_waiters: dict[_Waiter, str] = {}
"""Each with its game's id in hex, which is quicker to compare and look up than a UUID."""
_checker: asyncio.Task[None] | None = None
_thread = ThreadPoolExecutor(1, "revisions")


def is_full() -> bool:
    """Some of a worker's clients are kept for those who are not waiting."""
    return len(_waiters) >= settings.CLIENTS * 3 // 4


async def wait(revision: Revision, until: float, unless: asyncio.Future[Any]) -> bool:
    """Return once the game is past `revision`. True if it was seen there, and then moved on."""
    global _checker
    _waiters[waiter := _Waiter(revision)] = revision.id.hex
    if _checker is None or _checker.done():
        _checker = asyncio.create_task(_check())
    try:
        await asyncio.wait(
            (waiter.woken, unless),
            timeout=until - time.monotonic(),
            return_when=asyncio.FIRST_COMPLETED,
        )
    finally:
        del _waiters[waiter]
    return waiter.woken.done() and waiter.was_current


def announce(game_id: UUID) -> None:
    """From any thread, wake this worker's waiters. Other workers find out at their next check."""

    def wake(changed: str) -> None:
        for waiter, watched in _waiters.items():
            if watched == changed:
                waiter.wake()

    if _waiters and _checker:
        _checker.get_loop().call_soon_threadsafe(wake, game_id.hex)


async def _check() -> None:
    while _waiters:
        await asyncio.sleep(CHECK_SECONDS)
        waiters = dict(_waiters)
        try:
            numbers = await asyncio.wrap_future(_thread.submit(_read, waiters))
        except Error as error:
            logger.warning("Cannot check for moves: %s", error)
            await asyncio.sleep(1)
            continue
        for waiter, watched in waiters.items():
            if numbers.get(watched) == waiter.revision.number:
                waiter.was_current = True
            else:
                waiter.wake()


def _read(waiters: dict[_Waiter, str]) -> dict[str, int]:
    """In SQL, since the ORM would take several times as long as the query to build it."""
    numbers: dict[str, int] = {}
    try:
        for model in {each.revision.model for each in waiters}:
            ids = {watched for each, watched in waiters.items() if each.revision.model is model}
            with connection.cursor() as cursor:
                cursor.execute(
                    f"SELECT replace(CAST(id AS text), '-', ''), revision FROM "
                    f"{model._meta.db_table} WHERE id IN ({', '.join(['%s'] * len(ids))})",
                    list(ids),
                )
                numbers.update(cursor.fetchall())
    except Error:
        connection.close()
        raise
    return numbers
