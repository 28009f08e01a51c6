"""Linking and unlinking a player's devices."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import DeviceLink, Player
from tests.browsers import Browser, at_once, play_together, start_together

pytestmark = pytest.mark.usefixtures("real_transactions")

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_0 like Mac OS X) Version/16.0 Safari/604.1"


def carry_link(browser):
    return browser.post("/history/carry/").invite


def link(maker, user):
    user.post(carry_link(maker))


def unlink_path(browser):
    return f"/history/devices/{browser.device.pk}/"


def can_open(browser, path):
    browser.get(path)
    return browser.status == 200


def test_a_carry_link_works_once(me):
    second, third = Browser(), Browser()
    path, carry = me.start().path, carry_link(me)
    second.post(carry)
    me.post("/history/delete/")
    assert "works once" in third.post(carry).html
    assert third.status == 404
    assert [can_open(browser, path) for browser in (second, third)] == [True, False]


def test_a_carry_link_used_by_many_at_once_links_one(me):
    path, carry = me.start().path, carry_link(me)
    others = [Browser() for _ in range(4)]
    at_once(*(lambda other=other: other.post(carry) for other in others))
    assert sum(can_open(other, path) for other in others) == 1


def test_opening_ones_own_carry_link_does_not_spend_it(me):
    carry = carry_link(me)
    assert "already has those matches" in me.post(carry).html
    assert "now shares" in Browser().post(carry).html


def test_an_expired_carry_link_says_so(me):
    carry, other = carry_link(me), Browser()
    DeviceLink.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert "has expired" in other.get(carry).html
    assert other.status == 410


def test_devices_linked_in_any_order_share_everything():
    a, b, c = Browser(), Browser(), Browser()
    paths = [browser.post("/friends/", name="Ann").path for browser in (a, b, c)]
    paths.append(b.create_score_card())
    link(a, b)
    link(c, a)
    paths.append(a.start().path)
    assert all(can_open(browser, path) for browser in (a, b, c) for path in paths)
    assert Player.objects.count() == 1


def test_history_lists_devices_and_unlinking_one_closes_every_way_back(me):
    phone = Browser(HTTP_USER_AGENT=IPHONE)
    table = me.post("/friends/", name="Ann").path
    link(me, phone)
    ways_back = [carry_link(phone), phone.get(f"{table}device/").invite]
    assert "Safari on iPhone" in me.get("/history/").html
    assert unlink_path(phone) in me.html
    assert "Safari on iPhone is unlinked" in me.post(unlink_path(phone)).html
    assert not any(can_open(phone, path) for path in (table, *ways_back))
    assert can_open(me, table)


def test_a_stranger_cannot_unlink_a_device(me):
    other, stranger = Browser(), Browser()
    link(me, other)
    link(stranger, Browser())
    stranger.post(unlink_path(other))
    assert stranger.status == 404
    assert other.device.player == me.device.player


def test_a_phone_that_is_given_away_is_forgotten_and_the_new_one_keeps_everything(me):
    new_phone = Browser(HTTP_USER_AGENT=IPHONE)
    table = me.post("/friends/", name="Zoë").path
    link(me, new_phone)
    page = me.get("/history/delete/")
    assert "It goes from your other device too" in page.html
    assert "Safari on iPhone" in page.html
    key = me.device.session_id
    me.post(page.find('href="([^"]+)">Forget this device'))
    assert (can_open(me, table), can_open(new_phone, table)) == (False, True)
    assert "Zoë" not in me.get("/friends/").html
    me.start()
    assert me.device.session_id != key


def test_the_only_device_is_not_forgotten(me):
    path = me.start().path
    assert "would be lost" in me.post(unlink_path(me)).html
    assert can_open(me, path)


@pytest.mark.parametrize("started", [False, True])
def test_two_devices_at_a_live_table_cannot_be_linked(friends, started):
    ann, bo, _ = friends
    if started:
        start_together(friends)
    carry = carry_link(ann)
    assert "seat at the same table" in bo.post(carry).html
    assert ann.device.player != bo.device.player
    assert can_open(bo, carry)


@pytest.fixture
def linked_after_a_match(friends):
    ann, bo, _ = friends
    start_together(friends, largest_hand=2)
    play_together(friends, until=lambda: ann.match.status == "finished")
    link(ann, bo)
    return ann


def test_each_of_a_players_two_seats_opens_its_own_report(linked_after_a_match):
    ann = linked_after_a_match
    row = r'href="([^"]+report/)">\s*<b>[^<]*, (\d+) point.*?as <bdi>(\w+)'
    rows = re.findall(row, ann.get("/history/").html, re.S)
    assert [name for *_, name in rows] == ["Ann", "Bo"]
    for path, total, name in rows:
        for _ in range(3):
            report = ann.get(path, more="")
        assert report.find(r"You scored</dt><dd>(\d+)") == total
        review = ann.get(report.find(r'href="([^"]+/round/1/\?via=report)"')).html
        assert f"<bdi>{name}</bdi>" not in review
        assert "<bdi>Cy</bdi>" in review


def test_a_rematch_gives_a_player_one_seat(linked_after_a_match):
    ann = linked_after_a_match
    ann.post(f"{ann.table.path}again/")
    assert [seat.name for seat in ann.match.seats.all() if seat.is_person] == ["Ann", "Cy"]
