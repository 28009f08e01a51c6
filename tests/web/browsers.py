from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from html import unescape
from threading import Barrier

from django.apps import apps
from django.db import connection
from django.test import Client
from django.utils import timezone

from game.models import Match, Seat
from support.client import HTMX, OPTIONS, Page


class Browser:
    """Django's test client, remembering the last table or lobby that it was shown."""

    def __init__(self, **defaults):
        self.client = Client(**defaults)
        self.table = Page("")

    def get(self, path, htmx=False, **query):
        return self._show(self.client.get(path, query or None, True, headers=HTMX if htmx else {}))

    def post(self, path, htmx=False, **data):
        return self._show(self.client.post(path, data, follow=True, headers=HTMX if htmx else {}))

    def open(self, subpath="", htmx=False, **query):
        return self.get(self.table.path + subpath, htmx, **query)

    def send(self, subpath, **data):
        return self.post(self.table.path + subpath, htmx=True, **data)

    def start(self, **options):
        self.post("/options/", **OPTIONS | options)
        return self.post("/play/")

    def act(self):
        path, data = self.table.action()
        return self.post(path, htmx=True, **data)

    def finish_round(self):
        while not (self.table.is_summary or self.table.is_final):
            self.act()

    def finish(self):
        while not self.table.is_final:
            self.act()

    @property
    def match(self):
        return Match.objects.get(pk=self.table.path.split("/")[2])

    @property
    def seat(self):
        return self.match.seats.get(player__in=self.client.session["players"])

    @property
    def status(self):
        return self.response.status_code

    @property
    def text(self):
        return unescape(self.response.text)

    def _show(self, response):
        self.response, page = response, Page(response.text)
        if page.path:
            self.table = page
        return page


def start_together(browsers, **options):
    browsers[0].send("arrange/", start="", **OPTIONS | options)
    for browser in browsers:
        browser.open()


def play_together(browsers, until):
    while not until():
        acted = [browser.act() for browser in browsers if not until() and browser.open().can_act]
        assert acted or until(), "the table has stalled"


def go_away(browser):
    Seat.objects.filter(pk=browser.seat.pk).update(last_seen=timezone.now() - timedelta(minutes=5))


def let_time_pass(match, seconds):
    Match.objects.filter(pk=match.pk).update(updated=timezone.now() - timedelta(seconds=seconds))


def everything_stored(*leaving_out):
    models = [*apps.get_app_config("game").get_models(), apps.get_model("sessions.Session")]
    return {
        model.__name__: list(model.objects.order_by("pk").values())
        for model in models
        if model.__name__ not in leaving_out
    }


def at_once(*tasks):
    barrier = Barrier(len(tasks))

    def run(task):
        barrier.wait()
        try:
            return task()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tasks)) as pool:
        return list(pool.map(run, tasks))
