"""Bounded waiting. What cannot be served soon is refused at once, so no backlog outlives a rush."""

import threading
from collections import deque

from django.db import OperationalError

WAIT_SECONDS = 5
"""With as long again for a database lock, an answer beats the page's 15-second timeout."""
QUEUED_FOR_CONNECTION = 128


class OverloadedError(OperationalError):
    """The queue was full, or did not move."""


class Queue:
    """A semaphore that serves in order of arrival, and limits how many wait and for how long."""

    def __init__(self, places: int, longest: int, seconds: float = WAIT_SECONDS) -> None:
        self._free, self._longest, self._seconds = places, longest, seconds
        self._lock = threading.Lock()
        self._waiting: deque[threading.Event] = deque()

    def enter(self) -> None:
        with self._lock:
            if self._free:
                self._free -= 1
                return
            if len(self._waiting) >= self._longest:
                raise OverloadedError("Too many requests are waiting.")
            called = threading.Event()
            self._waiting.append(called)
        called.wait(self._seconds)
        with self._lock:
            if not called.is_set():
                self._waiting.remove(called)
                raise OverloadedError(f"No place came free in {self._seconds} seconds.")

    def leave(self) -> None:
        with self._lock:
            if self._waiting:
                self._waiting.popleft().set()
            else:
                self._free += 1

    def __enter__(self) -> None:
        self.enter()

    def __exit__(self, *exception: object) -> None:
        self.leave()
