"""Devices that format 1 linked become one player.

In the sample, Ann's phone carried to her laptop and Ann's tablet carried to her phone, so no one
session holds every token. The phone and the laptop had sat at one table, which is still in play.
"""

import json
from pathlib import Path

import pytest
import requests

from support.client import Player

from .test_data import with_database

SAMPLE = Path(__file__).parent.parent / "data/linked-devices-format-1.sqlite3"
FACTS = json.loads(SAMPLE.with_suffix(".json").read_text())
LINKED = ("phone", "laptop", "tablet")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with with_database(tmp_path_factory.mktemp("linked"), SAMPLE) as running:
        yield running


def browser(server, name):
    player = Player(server.url)
    player.http.cookies["sessionid"] = FACTS["sessions"][name]
    return player


def test_linked_devices_find_everything_and_a_friend_does_not(server):
    for name in (*LINKED, "friend"):
        html = "".join(browser(server, name).get(path).html for path in ("/", "/keep-score/"))
        assert {path in html for path in FACTS["owned"]} == {name in LINKED}


def test_at_a_live_table_each_device_opens_only_its_own_seat(server):
    table, hands = FACTS["table"], FACTS["hands"]
    for name, other, other_seat in (("phone", "laptop", 1), ("laptop", "phone", 0)):
        player = browser(server, name)
        html = player.get(table).html
        assert all(f'value="{card}"' in html for card in hands[name])
        assert not any(f'value="{card}"' in html for card in hands[other])
        with pytest.raises(requests.HTTPError, match="404"):
            player.get(f"{table}as/{other_seat}/")
    with pytest.raises(requests.HTTPError, match="404") as refusal:
        browser(server, "tablet").get(table)
    assert "Your other devices have the seats" in refusal.value.response.text


def test_names_options_and_the_cookies_key_carry_over(server):
    assert 'value="Ann again"' in browser(server, "laptop").get("/friends/").html
    visitor = browser(server, "options only")
    assert "6 players" in visitor.get("/").html
    assert visitor.http.cookies["ohhell_player"] == FACTS["sessions"]["options only"]


def test_a_live_carry_link_works_once_more(server):
    assert "now shares" in Player(server.url).post(FACTS["carry"]).html
    with pytest.raises(requests.HTTPError, match="404"):
        Player(server.url).post(FACTS["carry"])


def test_an_admins_old_login_no_longer_lasts(server):
    phone = browser(server, "phone")
    phone.http.cookies["ohhell_admin"] = FACTS["sessions"]["phone"]
    assert "Log in" in phone.get("/admin/").html
