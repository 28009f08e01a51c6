"""A player that reads the table's HTML and answers over HTTP, as htmx would."""

import random
import re
from dataclasses import dataclass

import requests

HTMX = {"HX-Request": "true"}
OPTIONS = {
    "players": 4,
    "level": "standard",
    "hook": "on",
    "scoring": "standard",
    "sequence": "down-up",
    "pace": "instant",
}


@dataclass(frozen=True)
class Page:
    html: str

    def find(self, pattern: str) -> str:
        found = re.search(pattern, self.html)
        return found[1] if found else ""

    @property
    def path(self) -> str:
        return self.find(r'data-live="([^"]+)"')

    @property
    def turn(self) -> int:
        return int(self.find(r'data-turn="(\d+)"') or 0)

    @property
    def stamp(self) -> str:
        return self.find(r'data-stamp="([^"]+)"')

    @property
    def round(self) -> int:
        return int(self.find(r"Round (\d+) of"))

    @property
    def notice(self) -> str:
        return self.find(r'role="alert"[^>]*>([^<]+)')

    @property
    def invite(self) -> str:
        return self.find(r'id="link" readonly value="\w+://[^/]+([^"]+)"')

    @property
    def worst_choice(self) -> str:
        return self.find(r'hx-get="([^"]+/pointer/)"')

    @property
    def moves(self) -> list[str]:
        buttons = re.findall(r'name="move" value="(\w+)"([^>]*)>', self.html)
        return [move for move, attributes in buttons if " disabled" not in attributes]

    @property
    def is_summary(self) -> bool:
        return "Next round" in self.html

    @property
    def is_final(self) -> bool:
        return "Final scores" in self.html

    @property
    def can_act(self) -> bool:
        return self.is_summary or bool(self.moves)

    def action(self) -> tuple[str, dict[str, str]]:
        """Where to post, and what, to carry the match on with a modest bid or any card."""
        if self.is_summary:
            return f"{self.path}next/", {"turn": str(self.turn)}
        choices = self.moves[:3] if self.moves[0].isdecimal() else self.moves
        return f"{self.path}move/", {"turn": str(self.turn), "move": random.choice(choices)}


class Player:
    """One browser. `page` is the last thing that it was shown."""

    def __init__(self, url: str) -> None:
        self.url, self.page = url, Page("")
        self.http = requests.Session()
        self.http.trust_env = False

    @property
    def csrf_token(self) -> str:
        return str(self.http.cookies["csrftoken"])

    def get(self, path: str, **query: object) -> Page:
        return self._show(self.http.get(self.url + path, params=_text(query), timeout=30))

    def post(self, path: str, htmx: bool = False, **data: object) -> Page:
        if "csrftoken" not in self.http.cookies:
            self.get("/")
        headers = {"X-CSRFToken": self.csrf_token, "Origin": self.url}
        headers |= HTMX if htmx else {}
        return self._show(self.http.post(self.url + path, _text(data), headers=headers, timeout=30))

    def start(self, **options: object) -> Page:
        self.post("/options/", htmx=False, **OPTIONS | options)
        return self.post("/play/")

    def act(self) -> Page:
        path, data = self.page.action()
        return self.post(path, True, **data)

    def wait(self) -> Page:
        """One long poll."""
        query = {"stamp": self.page.stamp, "turn": str(self.page.turn)}
        url = f"{self.url}{self.page.path}changes/"
        return self._show(self.http.get(url, params=query, headers=HTMX, timeout=30))

    def finish(self) -> None:
        while not self.page.is_final:
            self.act()

    def _show(self, response: requests.Response) -> Page:
        response.raise_for_status()
        self.response = response
        if response.status_code != 204:
            self.page = Page(response.text)
        return self.page


def seat_friends(players: list[Player], **options: object) -> None:
    """The first creates a table, the others join, and the match starts."""
    host, *guests = players
    lobby = host.post("/friends/", name="Host")
    for number, guest in enumerate(guests):
        guest.post(lobby.invite, name=f"Guest {number}")
    host.post(f"{lobby.path}arrange/", htmx=False, start="", **OPTIONS | options)
    for guest in guests:
        guest.get(lobby.path)


def _text(values: dict[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items()}
