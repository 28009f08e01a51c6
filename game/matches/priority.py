"""Moves come first: the coach works on one low-priority thread, in the gaps between them."""

import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from django.db import close_old_connections

from game.errors import BusyError

MOST_JOBS = 4
"""Running or queued in one worker. Each holds a request's thread."""
BUSY_SHARE = 0.3
"""The worker is busy once moves have taken this share of the last few seconds."""
MEMORY_SECONDS = 3.0

Answer = TypeVar("Answer")

_state = threading.Condition()
_moves = _jobs = 0
_move_seconds, _counted_at = 0.0, 0.0


def _lower_priority() -> None:
    if sys.platform == "linux":  # elsewhere, niceness belongs to the whole process
        os.nice(10)


_coach = ThreadPoolExecutor(1, "coach", initializer=_lower_priority)


@contextmanager
def move_in_progress() -> Iterator[None]:
    global _moves, _move_seconds, _counted_at
    started = time.monotonic()
    with _state:
        _moves += 1
    try:
        yield
    finally:
        with _state:
            _moves -= 1
            now = time.monotonic()
            _move_seconds, _counted_at = _recent_move_seconds() + now - started, now
            _state.notify_all()


def _recent_move_seconds() -> float:
    return _move_seconds * math.exp((_counted_at - time.monotonic()) / MEMORY_SECONDS)


def is_busy() -> bool:
    return _jobs > 0 or _recent_move_seconds() > BUSY_SHARE * MEMORY_SECONDS


def wait_for_moves() -> None:
    """Called between the steps of a job. The wait is bounded, so that the job does end."""
    with _state:
        _state.wait_for(lambda: _moves == 0, timeout=0.2)


def run_in_background(job: Callable[[], Answer]) -> Answer:
    """Wait for `job`, which must not use the database, or raise `BusyError`."""
    global _jobs
    with _state:
        if _jobs >= MOST_JOBS:
            raise BusyError
        _jobs += 1
    try:
        close_old_connections()  # hands a PostgreSQL connection back to the pool
        return _coach.submit(job).result()
    finally:
        with _state:
            _jobs -= 1
