"""Past what the site can serve, it says so at once."""

import logging
import time
from collections.abc import Iterator
from typing import Any, cast

from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse

from .middleware import Handler
from .queues import QUEUED_WRITERS, WRITERS, OverloadedError, Queue
from .views import problem

LOG_EVERY_SECONDS = 10

logger = logging.getLogger(__name__)


class QueueMiddleware:
    """Requests that change something take turns. Reads queue only for a database connection."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.writers = Queue(WRITERS, QUEUED_WRITERS)
        self.next_log = 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            response: Any = self.get_response(request)
            if response.streaming:
                response.streaming_content = _without_connection(response.streaming_content)
            return cast("HttpResponse", response)
        try:
            with self.writers:
                return self.get_response(request)
        except OverloadedError as error:
            return self.refuse(request, error, "Nothing was changed. Try again in a moment.")

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OverloadedError):
            return self.refuse(request, error, "Try again in a moment.")
        return None

    def refuse(self, request: HttpRequest, error: OverloadedError, detail: str) -> HttpResponse:
        if (now := time.monotonic()) >= self.next_log:
            self.next_log = now + LOG_EVERY_SECONDS
            logger.warning("Overloaded, and refusing requests. %s", error)
        response = problem(request, 503, "The site is very busy", detail)
        response["Retry-After"] = "3"
        response._has_been_logged = True  # type: ignore[attr-defined]  # or Django logs each one
        return response


def _without_connection(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A slow download must not keep a database connection while it waits for its reader."""
    for chunk in chunks:
        close_old_connections()
        yield chunk
