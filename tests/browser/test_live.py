"""Tabs that are hidden, and phones that drop off the network."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from game.players.middleware import COOKIE
from support.client import Player

from .taps import button, choose_options, turn

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def table(page, site):
    """A browser and a scripted friend, with the friend to act."""
    choose_options(page, pace="normal")
    friend = Player(site.url)
    lobby = friend.post("/friends/", name="Bo")
    page.goto(lobby.invite)
    page.get_by_label("Your name").fill("Ann")
    button(page, "Join table").click()
    page.wait_for_selector("#lobby")
    friend.post(f"{lobby.path}arrange/", start="")
    page.wait_for_selector("#table")
    same_seat = Player(site.url)
    [key] = [each["value"] for each in page.context.cookies() if each["name"] == COOKIE]
    same_seat.http.cookies[COOKIE] = key
    while not friend.get(lobby.path).moves:
        same_seat.get(lobby.path)
        same_seat.act()
    page.reload()
    return page, friend, same_seat


def test_a_hidden_tab_holds_no_request_and_its_title_still_tells_the_turn(table):
    page, friend, _ = table
    with page.expect_event("requestfailed", lambda request: "/changes/" in request.url):
        page.wait_for_function("() => document.querySelector('body > .htmx-request')")
        page.evaluate(SET_HIDDEN, True)
    asked = []
    page.on("request", lambda request: "/changes/" in request.url and asked.append(request.url))
    friend.act()
    expect(page).to_have_title("Your turn · Oh Hell")
    assert {parse_qs(urlsplit(url).query)["brief"][0] for url in asked} == {"1"}


@pytest.mark.parametrize("absence", ["hidden", "offline"])
def test_a_player_who_comes_back_gets_the_present_position_at_once(table, absence):
    page, friend, same_seat = table
    page.evaluate(SET_HIDDEN, absence == "hidden")
    page.context.set_offline(True)
    page.route("**/changes/*", lambda route: route.abort())
    before = turn(page)
    while friend.page.turn < before + 26:
        for player in (friend, same_seat):
            if player.get(friend.page.path).moves:
                player.act()
    now = friend.get(friend.page.path).turn
    page.context.set_offline(False)
    page.evaluate(SET_HIDDEN, False)
    page.wait_for_selector(f'#table[data-turn="{now}"]')
    assert page.locator(".replaying").count() == 0
