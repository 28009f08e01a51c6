"""Locust users that play real matches. `swarm.py` runs them against a scratch site."""

import math
import random
import time
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any
from urllib.parse import urlencode

import gevent
from locust import User, between, task
from locust.contrib.fasthttp import FastHttpSession
from locust.env import Environment

from support.client import HTMX, OPTIONS, Page

POLL_PAUSE = 0.25  # as in connection.js
TABLE_NUMBERS = count(1)


class Tab:
    def __init__(self, environment: Environment) -> None:
        # As in a browser: six connections, htmx's timeout, and no retry to hide a failure.
        self.http = FastHttpSession(
            environment.host,
            environment.events.request,
            user=None,
            concurrency=6,
            network_timeout=15,
            max_retries=0,
        )
        self.page = Page("")
        self.get("setup", "/")

    def get(self, name: str, path: str, htmx: bool = False) -> Page:
        return Page(self.http.get(path, name=name, headers=dict(HTMX) if htmx else {}).text or "")

    def post(self, name: str, path: str, data: dict[str, Any], htmx: bool = False) -> Page:
        if not self.http.cookiejar:  # an overloaded server refused the first page
            self.get("setup", "/")
        cookies = {cookie.name: cookie.value for cookie in self.http.cookiejar}
        headers = {"X-CSRFToken": cookies.get("csrftoken") or "", **(HTMX if htmx else {})}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        response = self.http.post(
            path, urlencode(data), name=name, headers=headers, allow_redirects=False
        )
        if response.status_code == 302 and response.headers:
            return self.get(name, str(response.headers["Location"]))
        return Page(response.text or "")

    def show(self, page: Page) -> None:
        if page.path:
            self.page = page
        if page.worst_choice:
            gevent.spawn(self.get, "pointer", page.worst_choice, True)


def report(user: User, name: str, seconds: float = 0, fault: str = "") -> None:
    user.environment.events.request.fire(
        request_type="-",
        name=name,
        response_time=1000 * seconds,
        response_length=0,
        exception=AssertionError(fault) if fault else None,
    )


def until_shown(send: Callable[..., Page], *request: object) -> Page:
    """A step in setting a table up, tried again if it is refused. Each refusal is counted."""
    while not (page := send("setup", *request)).path:
        gevent.sleep(1)
    return page


class Solo(User):
    abstract = True
    wait_time = between(2.4, 3.4)  # with the reply, three seconds on average
    level = ""

    def on_start(self) -> None:
        self.tab = Tab(self.environment)
        self.tab.post("setup", "/options/", OPTIONS | {"level": self.level})
        self.tab.show(self.tab.post("setup", "/play/", {}))
        gevent.sleep(random.uniform(0, 3))

    @task
    def move(self) -> None:
        before = self.tab.page
        if before.is_final or not before.path:  # an overloaded server may have refused the start
            self.tab.show(self.tab.post("setup", "/play/", {}))
            return
        after = self.tab.post("move", *before.action(), htmx=True)
        if after.path and (after.notice or after.turn <= before.turn):
            report(self, "order", fault="a legal move was refused")
        self.tab.show(after)


class AgainstStandard(Solo):
    level = "standard"
    weight = 12  # weights matter only in the soak, where the kinds are mixed


class AgainstExpert(Solo):
    level = "expert"


class Friends(User):
    """A table of four, timing each move from its sending to its arrival at the other three."""

    weight = 3
    wait_time = between(1.5, 2.4)
    seated, all_seated_at = 0, math.inf
    watchers: Sequence[gevent.Greenlet] = ()

    def on_start(self) -> None:
        arrived = time.perf_counter()
        self.tabs = host, *guests = [Tab(self.environment) for _ in range(4)]
        table = next(TABLE_NUMBERS)  # in the names, so that no table finds another's seats cached
        host.post("setup", "/options/", OPTIONS | {"largest_hand": 5})  # a summary within the run
        lobby = until_shown(host.post, "/friends/", {"name": f"Ann {table}"})
        for name, guest in zip(("Bo", "Cy", "Di"), guests, strict=True):
            until_shown(guest.post, lobby.invite, {"name": f"{name} {table}"})
        until_shown(host.post, f"{lobby.path}arrange/", {"start": ""})
        self.sent: dict[int, tuple[Tab, float]] = {}
        for tab in self.tabs:
            tab.show(until_shown(tab.get, lobby.path))
        report(self, "seating", time.perf_counter() - arrived)
        Friends.seated += 1
        if Friends.seated == self.environment.parsed_options.num_users:
            Friends.all_seated_at = time.perf_counter()
            print("All tables are seated.", flush=True)  # swarm.py looks for this
        self.watchers = [gevent.spawn(self.watch, tab) for tab in self.tabs]
        gevent.sleep(random.uniform(0, 2))

    def on_stop(self) -> None:
        gevent.killall(self.watchers)

    def watch(self, tab: Tab) -> None:
        while True:
            asked = tab.page
            query = urlencode({"stamp": asked.stamp, "turn": asked.turn})
            page = tab.get("poll", f"{asked.path}changes/?{query}", htmx=True)
            if not page.path:
                gevent.sleep(POLL_PAUSE)
            elif tab.page is asked:  # a browser drops its poll when it sends a move
                arrived = [self.sent[n] for n in range(asked.turn, page.turn) if n in self.sent]
                if page.html.count("&quot;actor&quot;") != len(arrived):
                    report(self, "order", fault="a move was lost or doubled on the way")
                for mover, sent_at in arrived:
                    if mover is not tab:
                        report(self, "delivery", time.perf_counter() - sent_at)
                        if sent_at > Friends.all_seated_at:
                            report(self, "delivery, all seated", time.perf_counter() - sent_at)
                tab.show(page)

    @task
    def move(self) -> None:
        for tab in [tab for tab in self.tabs if tab.page.is_summary]:
            tab.show(tab.post("next", *tab.page.action(), htmx=True))
        for tab in [tab for tab in self.tabs if tab.page.moves][:1]:
            before = tab.page
            self.sent[before.turn] = tab, time.perf_counter()
            after = tab.post("move", *before.action(), htmx=True)
            if Friends.all_seated_at < math.inf:
                report(self, "move, all seated", time.perf_counter() - self.sent[before.turn][1])
            if after.notice or after.turn != before.turn + 1:
                report(self, "order", fault="a move was lost or doubled")
            if tab.page.turn < after.turn:
                tab.show(after)
