"""People join, leave, watch, swap devices and play again, at random."""

import random
from collections import Counter, defaultdict

import pytest

from game.matches.groups import latest_match
from game.matches.record import MatchRecord
from game.models import Group, Guest, Match, Seat
from game.players.middleware import COOKIE
from support.client import OPTIONS
from tests.browsers import Browser, go_away, play_together
from tests.friends.steps import cards_shown, fall_silent

STEPS = 220
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
RULES = OPTIONS | {"largest_hand": 3, "sequence": "down", "level": "easy"}


class Night:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.browsers = [Browser() for _ in range(7)]
        self.group = None
        self.may_see = defaultdict(set)
        """By round and browser: the seats that it had at the deal, or was given by their player."""
        self.happened = Counter()

    @property
    def match(self):
        return latest_match(self.group.pk) if self.group else None

    @property
    def link(self):
        return f"/join/{Group.objects.get(pk=self.group.pk).invite_key}/"

    @property
    def table(self):
        return self.match.get_absolute_url()

    def seat_of(self, browser, match):
        key = browser.client.cookies.get(COOKIE)
        return match.seats.filter(player__devices__session=key.value).first() if key else None

    def step(self):
        if self.match is None:
            host = self.random.choice(self.browsers)
            host.post("/friends/", name="Ann")
            self.group = host.match.group
        browser, match = self.random.choice(self.browsers), self.match
        was_seated = self.seat_of(browser, match) is not None
        if was_seated:
            self.random.choices(*zip(*self.seated_actions, strict=True))[0](browser)
        else:
            self.knock(browser)
        if self.match:
            self.check(browser)

    @property
    def seated_actions(self):
        return [
            (self.play, 12),
            (self.answer, 8),
            (self.sleep, 3),
            (self.leave, 1),
            (self.swap_device, 1),
            (self.end_early, 1),
            (self.remove, 1),
        ]

    def knock(self, browser):
        away = [seat.pk for seat in self.match.seats.all() if seat.is_away] or [0]
        buttons = [{}, {"ask": ""}, {"watch": ""}, {"seat": self.random.choice(away)}]
        pressed = self.random.choice([*buttons, {"take_back": ""}])
        code = f"/code/?code={Group.objects.get(pk=self.group.pk).code}"
        door = self.random.choice([self.link, self.link, code])
        browser.post(door, name=self.random.choice(NAMES), **pressed)
        if "take_back" in pressed:
            self.entitle(browser)

    def play(self, browser):
        page = browser.get(self.table)
        if self.match.status == "lobby":
            browser.send("arrange/", start="", **RULES | {"players": self.random.randint(3, 6)})
        elif page.is_final:
            browser.post(f"{self.table}again/")
        elif absent := page.find(r'name="stand_in" value="(\d+)"'):
            browser.send("seats/", stand_in=absent)
        for each in self.browsers * 2:
            seat = self.seat_of(each, self.match)
            if seat and not seat.is_away and self.match.status == "playing":
                if each.get(self.table).can_act:
                    each.act()
                self.check(each)

    def answer(self, browser):
        if guest := browser.get(self.table).find(r'name="let_in" value="(\d+)"'):
            browser.send("guests/", **{self.random.choice(["let_in"] * 4 + ["turn_away"]): guest})

    def sleep(self, browser):
        browser.get(self.table)
        fall_silent(browser, 90)

    def leave(self, browser):
        browser.post(f"{self.table}leave/", close="")

    def swap_device(self, browser):
        other = self.random.choice(self.browsers)
        had_seat = self.seat_of(other, self.match)
        other.post(browser.get(f"{self.table}device/").invite)
        if not had_seat:
            self.entitle(other)

    def end_early(self, browser):
        browser.post(f"{self.table}end/", propose="")

    def remove(self, browser):
        browser.post(f"{self.table}remove/{self.random.choice(self.match.seats.all()).pk}/")

    def entitle(self, browser):
        match = self.match
        if seat := self.seat_of(browser, match):
            self.may_see[match.pk, len(match.rounds), browser].add(seat.position)

    def check(self, browser):
        match = self.match
        seats = list(match.seats.all())
        players = [seat.player_id for seat in seats if seat.is_person]
        assert len(players) == len(set(players)), "someone holds two seats"
        assert browser.status < 500
        if match.status != "playing":
            return
        if (match.pk, len(match.rounds)) not in self.happened:
            self.happened[match.pk, len(match.rounds)] = 1
            for each in self.browsers:
                self.entitle(each)
        to_act = MatchRecord(match).position.to_act
        assert to_act is None or not seats[to_act].plays_itself, "a computer owes a move"
        if "Next round" not in browser.html:  # a summary shows the last round's cards
            allowed = self.may_see[match.pk, len(match.rounds), browser]
            assert cards_shown(browser, match) <= allowed, "someone saw another's hand"

    def look_everywhere(self):
        """Without opening the table, which would wake those who are asleep."""
        for browser in self.browsers:
            paths = [f"/group/{self.group.pk}/watch/", self.table]
            seat = self.seat_of(browser, self.match)
            for path in [] if seat and seat.is_away else paths:
                browser.get(path)
                self.check(browser)
                self.happened["watch"] += 'class="table watched' in browser.html

    def finish_alone(self):
        """Whatever has happened, anyone with a seat can bring the match to its end."""
        browser = next(each for each in self.browsers if self.seat_of(each, self.match))
        Guest.objects.all().delete()
        browser.get(self.table)
        others = [each for each in self.browsers if each is not browser]
        for other in filter(lambda each: self.seat_of(each, self.match), others):
            other.get(self.table)
            go_away(other)
        if self.match.status == "lobby":
            browser.send("arrange/", start="", **RULES | {"players": 7})
        while absent := browser.open().find(r'name="stand_in" value="(\d+)"'):
            browser.send("seats/", stand_in=absent)
        if browser.table.is_summary:
            browser.act()
            return self.finish_alone()
        return play_together([browser], until=lambda: self.match.is_over)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_nobody_holds_two_seats_or_sees_anothers_hand_and_the_table_goes_on(
    real_transactions, seed
):
    night = Night(seed)
    for number in range(STEPS):
        night.step()
        if night.match and number % 10 == 0:
            night.look_everywhere()
    night.step()
    night.finish_alone()
    assert Match.objects.filter(status="finished").count() > 1
    assert night.happened["watch"]
    assert Seat.objects.exclude(player=None).values("player").distinct().count() > 3
