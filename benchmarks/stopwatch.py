"""Timing single requests with as little client in the way as possible."""

import gzip
import time
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode

from support.client import HTMX, Page, Player


class Timed(NamedTuple):
    milliseconds: float
    size: int
    """Bytes received, headers included."""
    page: Page


class Stopwatch:
    """Sends requests with a player's cookies, over one connection."""

    def __init__(self, player: Player) -> None:
        self.connection = HTTPConnection(player.url.removeprefix("http://"))
        self.headers = {
            "Cookie": "; ".join(f"{c.name}={c.value}" for c in player.http.cookies),
            "X-CSRFToken": player.csrf_token,
            "Content-Type": "application/x-www-form-urlencoded",
            "Accept-Encoding": "gzip",
        }

    def send(self, path: str, data: dict[str, str] | None = None) -> Timed:
        started = time.perf_counter()
        if data is None:
            self.connection.request("GET", path, headers=self.headers)
        else:
            self.connection.request("POST", path, urlencode(data).encode(), self.headers | HTMX)
        response = self.connection.getresponse()
        body = response.read()
        milliseconds = 1000 * (time.perf_counter() - started)
        assert response.status == 200, (path, response.status)
        text = gzip.decompress(body) if response.getheader("Content-Encoding") else body
        return Timed(milliseconds, len(body) + len(str(response.headers)), Page(text.decode()))
