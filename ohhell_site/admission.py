"""Which requests run now, which wait, and which are refused.

The worker's main loop decides, between its passes over the sockets. So when that loop falls behind,
threads run out of work and leave it the interpreter, and a refusal never needs a thread.
"""

import logging
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from .overload import too_busy
from .queues import WAIT_SECONDS

MOVES = (b"/move/", b"/next/")
MOVERS, QUEUED_MOVERS = 4, 96
WRITERS, QUEUED_WRITERS = 4, 96
"""Together fewer than the database's connections, so reading works while all wait for a lock."""
READERS, QUEUED_READERS = 6, 96
"""Few, since they share one interpreter, but more than can be waiting for the coach."""
SLEEPERS = (b"/changes/", b"/healthz")
"""These mostly wait, so they must not take the readers' places."""
SPARE_SLEEPERS, QUEUED_SLEEPERS = 16, 256
HEAD_START_SECONDS = 0.1
"""Pages and forms run one at a time, unless one takes longer than this and so is likely waiting.

Running together they would finish no sooner, and a crowd arriving would slow every table's moves.
"""
LOG_EVERY_SECONDS = 10

logger = logging.getLogger(__name__)

Client = Any
"""gunicorn's connection, with the bytes of its request as `received`."""


@dataclass
class Lane:
    places: int
    longest: int
    head_start: float = 0
    running: set[object] = field(default_factory=set)
    waiting: deque[tuple[float, Client]] = field(default_factory=deque)
    latest: object = None
    head_start_ends: float = 0

    def start_next(self, now: float) -> Client | None:
        is_held_back = now < self.head_start_ends and self.latest in self.running
        if is_held_back or not self.waiting or len(self.running) >= self.places:
            return None
        _since, client = self.waiting.popleft()
        self.running.add(client.sock)
        self.latest, self.head_start_ends = client.sock, now + self.head_start
        return client


class Admission:
    def __init__(self, start: Callable[[Client], None], refuse: Callable[[Client, bytes], None]):
        self._start, self._refuse = start, refuse
        self._movers = Lane(MOVERS, QUEUED_MOVERS)
        self._writers = Lane(WRITERS, QUEUED_WRITERS, HEAD_START_SECONDS)
        self._readers = Lane(READERS, QUEUED_READERS, HEAD_START_SECONDS)
        self._sleepers = Lane(settings.WAITING_THREADS + SPARE_SLEEPERS, QUEUED_SLEEPERS)
        self._lanes = (self._movers, self._sleepers, self._writers, self._readers)
        self._page, self._sentence = _refusal(), _refusal(HTTP_HX_REQUEST="true")
        self._next_log = 0.0

    @property
    def has_queue(self) -> bool:
        return any(lane.waiting for lane in self._lanes)

    def add(self, client: Client) -> None:
        self._lane_of(client.received).waiting.append((time.monotonic(), client))

    def release(self, sock: object) -> None:
        """Free the place of this socket's request. Any thread may call this, more than once."""
        for lane in self._lanes:
            lane.running.discard(sock)

    def advance(self) -> None:
        now = time.monotonic()
        for lane in self._lanes:
            while len(lane.waiting) + len(lane.running) > lane.places + lane.longest:
                self._turn_away(lane.waiting.pop()[1])
            while lane.waiting and lane.waiting[0][0] < now - WAIT_SECONDS:
                self._turn_away(lane.waiting.popleft()[1])
        for lane in self._lanes:
            while client := lane.start_next(now):
                self._start(client)

    def _lane_of(self, request: bytes) -> Lane:
        method, _, rest = request.partition(b" ")
        path = rest.partition(b" ")[0].partition(b"?")[0]
        if method == b"POST":
            return self._movers if path.endswith(MOVES) else self._writers
        return self._sleepers if path.endswith(SLEEPERS) else self._readers

    def _turn_away(self, client: Client) -> None:
        if (now := time.monotonic()) >= self._next_log:
            self._next_log = now + LOG_EVERY_SECONDS
            logger.warning("Overloaded, and refusing requests.")
        is_htmx = b"\r\nhx-request:" in client.received.lower()
        self._refuse(client, self._sentence if is_htmx else self._page)


def _refusal(**headers: str) -> bytes:
    request = HttpRequest()
    request.META |= headers
    response = too_busy(request, "Nothing was changed. Try again in a moment.")
    response["Content-Length"] = len(response.content)
    response["Connection"] = "close"
    return b"HTTP/1.1 503 Service Unavailable\r\n" + response.serialize()
