"""Latecomers, lost seats, codes and addresses sent by mistake."""

import json
import re
from datetime import timedelta
from itertools import count

import pytest
from django.db import connection
from django.utils import timezone

from game.friends import arriving, codes
from game.matches.record import MatchRecord
from game.models import Group, Guest
from support.client import OPTIONS
from tests.browsers import Browser, at_once, go_away, start_together
from tests.friends.steps import (
    cards_shown,
    deal_next,
    finish_round,
    group_page,
    invite,
    let_in,
    names,
    play_to_the_end,
    words,
)


@pytest.fixture
def playing(friends):
    start_together(friends, largest_hand=3, sequence="down")
    return friends


def poll(browser, page):
    return browser.get(f"{page.path}changes/", True, stamp=page.stamp)


def test_a_latecomer_takes_a_computers_seat_and_total_from_the_next_deal(playing, me):
    ann, bo, _ = playing
    assert "Ask for a seat" in me.get(invite(ann)).html
    waiting = me.post(invite(ann), name="Di", ask="")
    me.post(invite(ann), name="Di", ask="")
    bo.open("changes/", True, stamp=bo.table.stamp)
    assert "Let Di in" in words(bo)
    let_in(bo)
    assert "Bo let Di in, for Ash’s seat from the next deal" in ann.open().html
    waiting = poll(me, waiting)
    assert "Bo let you in" in me.text
    me.get(ann.table.path)
    assert (me.status, cards_shown(me, ann.match), names(ann)[3]) == (404, set(), "Ash")

    finish_round(playing)
    poll(me, waiting)
    assert me.response["HX-Redirect"] == ann.table.path
    assert "A computer played this round" in me.get(ann.table.path).html
    deal_next(playing)
    me.open()
    assert (names(ann)[3], cards_shown(me, ann.match)) == ("Di", {3})
    assert not Guest.objects.exists()


def test_a_computers_earlier_moves_never_count_as_the_latecomers(playing, me):
    ann = playing[0]
    me.post(invite(ann), name="Di", ask="")
    let_in(ann)
    finish_round(playing)
    me.get(ann.table.path)
    play_to_the_end([*playing, me])
    assert "A computer moved for you" in me.open("round/1/").html
    assert me.seat.reviews.get(round_index=0).choices == []
    for _ in range(3):
        report = me.open("report/", more="")
    totals = [MatchRecord(me.match).totals_after(rounds)[3] for rounds in (1, 3)]
    assert report.find(r"You scored</dt><dd>(\d+)") == str(totals[1] - totals[0])
    assert "These figures are from round 2" in report.html
    history = me.get("/history/").html
    assert "from round 2" in history
    assert set(re.findall(r"<small>\d of (\d)<", history.partition("How your bids")[2])) == {"2"}
    [match] = json.loads(me.get("/history/download/").html)["matches"]
    assert match["your_first_round"] == 2
    assert [len(each.get("stand_ins", [])) for each in match["rounds"]] == [4, 0, 0]


def test_with_no_computer_left_a_latecomer_is_let_in_for_the_next_match(playing):
    ann, (di, ed) = playing[0], (Browser(), Browser())
    for browser, name in ((di, "Di"), (ed, "Ed")):
        browser.post(invite(ann), name=name, ask="")
        let_in(ann)
    assert "You play in the next match" in ed.get(invite(ann)).html
    finish_round(playing)
    di.get(invite(ann))
    play_to_the_end([*playing, di])
    ann.send("again/")
    assert names(ann) == ["Ann", "Bo", "Cy", "Di", "Ed"]


def test_two_answers_at_once_promise_one_seat(playing, me):
    me.post(invite(playing[0]), name="Di", ask="")
    guest = Guest.objects.get()
    pages = at_once(*(lambda each=each: each.send("guests/", let_in=guest.pk) for each in playing))
    assert sorted(bool(page.notice) for page in pages) == [False, True, True]


def test_someone_turned_away_is_told_and_must_wait_to_ask_again(playing, me):
    ann = playing[0]
    waiting = me.post(invite(ann), name="Di", ask="")
    ann.send("guests/", turn_away=Guest.objects.get().pk)
    assert "The table said not now" in poll(me, waiting).html
    assert "Give them a minute" in me.post(invite(ann), ask="").html
    assert 'name="let_in"' not in ann.open().html


def test_a_request_lapses_when_its_page_has_long_been_closed(playing, me):
    me.post(invite(playing[0]), name="Di", ask="")
    Guest.objects.update(last_seen=timezone.now() - timedelta(minutes=11))
    assert 'name="let_in"' not in playing[0].open().html
    me.get(invite(playing[0]))
    assert 'name="let_in"' in playing[0].open().html


def test_guests_are_limited(playing, me, monkeypatch):
    monkeypatch.setattr(arriving, "MOST_GUESTS", 1)
    Browser().post(invite(playing[0]), watch="")
    assert "can have 1 guests" in me.post(invite(playing[0]), watch="").html
    Guest.objects.update(last_seen=timezone.now() - timedelta(hours=1))
    assert "Watching" in me.post(invite(playing[0]), watch="").html


def test_a_full_lobby_is_live_and_can_add_a_seat(friends, me):
    ann, link = friends[0], invite(friends[0])
    Browser().post(link, name="Di")
    assert "They can add a seat" in me.get(link).html
    me.post(link, name="Ed", ask="")
    let_in(friends[1])
    assert names(ann) == ["Ann", "Bo", "Cy", "Di", "Ed"]

    ann.send("arrange/", **OPTIONS | {"players": 7})
    for name in ("Flo", "Gus"):
        Browser().post(link, name=name)
    late = Browser()
    full = late.get(link)
    assert ("seats 7 at most" in full.html, "add a seat" in full.html) == (True, False)
    poll(late, full)
    assert late.status == 204
    friends[2].send("leave/")
    assert "Join table" in poll(late, full).html


@pytest.fixture
def asked_for_bos_seat(playing, me):
    ann, bo, _ = playing
    go_away(bo)
    me.post(invite(ann), name=" bo", ask="")
    let_in(ann)
    return playing


def test_a_lost_seat_passes_at_the_next_deal_and_can_be_taken_back(asked_for_bos_seat, me):
    ann, bo, cy = asked_for_bos_seat
    assert "Ann let another device have Bo’s seat" in cy.open().html
    assert bo.seat.stand_in
    for path in (invite(ann), ann.table.path, group_page(ann)):
        me.get(path)
        assert not cards_shown(me, ann.match)
    finish_round([ann, cy])
    deal_next([ann, cy])
    me.get(invite(ann))
    assert (me.seat.name, me.seat.stand_in, cards_shown(me, ann.match)) == ("Bo", False, {1})

    bo.open()
    assert "Ann let it in" in words(bo)
    assert (bo.status, cards_shown(bo, ann.match)) == (404, set())
    for _ in range(2):
        assert bo.post(group_page(ann), take_back="").path == ann.table.path
    assert "taken back" in me.open().html
    assert "no seat for you to take back" in me.post(invite(ann), take_back="").html


def test_a_player_who_returns_before_the_deal_keeps_the_seat(asked_for_bos_seat, me):
    bo = asked_for_bos_seat[1]
    bo.open("changes/", htmx=True)
    finish_round(asked_for_bos_seat)
    assert (bo.seat.name, bo.seat.stand_in) == ("Bo", False)
    assert "stays theirs" in me.get(invite(bo)).html


def test_in_the_lobby_a_lost_seat_passes_at_once(friends, me):
    ann, bo, _ = friends
    go_away(ann)
    me.post(invite(ann), seat=ann.seat.pk)
    let_in(bo)
    assert "Start match" in me.get(invite(bo)).html
    assert "Take my seat back" in ann.open().html


@pytest.mark.parametrize("typed", ["01H 5M8", " o l-h s n b ", "ＯＩＨ５Ｍ８", "о1н5м8"])
def test_a_code_is_forgiving(friends, me, typed):
    Group.objects.update(code="01H5M8")
    assert "01H 5M8" in friends[1].open().html
    assert "Ask for a seat" in me.get("/code/", code=typed).html


def test_someone_who_comes_by_code_is_let_in_by_the_table(friends, me):
    ann = friends[0]
    door = f"/code/?code={ann.match.group.code}"
    assert invite(ann) not in me.get(door).html
    assert "has to let you in" in me.post(door, name="Di").html
    waiting = me.post(door, name="Di", ask="")
    assert "has to let you in" in me.post(waiting.path, name="Di").html
    assert (invite(ann) in me.html, "Di" in names(ann)) == (False, False)
    let_in(ann)
    poll(me, waiting)
    assert me.response["HX-Redirect"] == ann.table.path


@pytest.mark.parametrize("queries_before", range(9))
def test_someone_who_is_let_in_during_their_poll_is_taken_to_the_table(friends, me, queries_before):
    ann, queries = friends[0], count()
    waiting = me.post(f"/code/?code={ann.match.group.code}", name="Di", ask="")

    def let_in_meanwhile(execute, *query):
        if next(queries) == queries_before:
            at_once(lambda: let_in(ann))
        return execute(*query)

    with connection.execute_wrapper(let_in_meanwhile):
        shown = poll(me, waiting)
    assert me.status in (200, 204)
    if "Di" not in names(ann):  # the poll made fewer queries
        let_in(ann)
    if "HX-Redirect" not in me.response:
        me.get(f"{waiting.path}changes/", True, stamp=shown.stamp or waiting.stamp)
    assert me.response["HX-Redirect"] == ann.table.path


def test_codes_expire_and_wrong_guesses_are_limited(friends, me, settings):
    settings.HOURLY_LIMITS = settings.HOURLY_LIMITS | {"guess": 2}
    Group.objects.update(code="AAAAAA")
    assert "that has 3" in me.get("/code/", code="abc").html
    for _ in range(3):
        assert "Ask for a seat" in me.get("/code/", code="aaaaaa").html
    assert "No table has that code" in me.get("/code/", code="cccccc").html
    Group.objects.update(code_expires=timezone.now())
    assert "has expired" in me.get("/code/", code="aaaaaa").html
    friends[1].send("invite/", new_code="")
    assert codes.spoken(Group.objects.get())
    me.get("/code/", code=Group.objects.get().code)
    assert me.status == 429


def test_a_players_own_address_says_what_to_ask_for(playing, me):
    me.get(playing[0].table.path)
    assert "ask them for the invite link or the table’s code" in words(me)
    assert (me.status, invite(playing[0]) in me.html, "Ann" in me.html) == (404, False, False)
    assert "This browser isn’t in that group" in me.get(group_page(playing[0])).html
