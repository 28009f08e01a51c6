"""Database connections are few: say so when none is free, and let no slow reader keep one."""

from collections.abc import Iterator
from typing import Any

from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse

from .middleware import Handler
from .queues import OverloadedError
from .views import problem


def too_busy(request: HttpRequest, detail: str) -> HttpResponse:
    response = problem(request, 503, "The site is very busy", detail)
    response["Retry-After"] = "3"
    return response


class ConnectionMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.streaming:
            stream: Any = response
            stream.streaming_content = _without_connection(stream.streaming_content)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OverloadedError):
            return too_busy(request, "Try again in a moment.")
        return None


def _without_connection(chunks: Iterator[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        close_old_connections()
        yield chunk
