"""Deleting a history, and withdrawing one link."""

import pytest
from django.db import connection
from django.utils import timezone

from game.models import Guest, Match, Player, ScoreCard, Seat
from tests.browsers import Browser, everything_stored, play_together, start_together

NAME = "Zebedee"


def seat_together(me, friend, **options):
    friend.post(me.post("/friends/", name=NAME).invite, name="Bo")
    start_together([me, friend], **options)


def finish_together(me, friend):
    seat_together(me, friend, largest_hand=1)
    play_together([me, friend], until=lambda: me.match.status == "finished")


def share_replay(browser):
    return browser.post(f"{browser.table.path}share/").invite


def test_nothing_of_the_player_is_left_and_friends_keep_their_matches(me):
    bo, stranger = Browser(), Browser()
    finish_together(me, bo)
    finished, friends_link = me.table.path, share_replay(bo)
    links = [share_replay(me), me.open("device/").invite]
    me.post(f"{finished}again/")
    seat_together(me, bo)
    left = me.table.path
    me.post(f"{left}leave/")
    me.post("/friends/", name=NAME)
    start_together([me])
    left_by_everyone = me.match
    me.post(f"{me.table.path}leave/")
    card = me.create_score_card(NAME, "Yolanda", "Xavier")
    links += [me.get(f"{card}share/").invite, me.post("/history/carry/").invite]

    me.post("/history/delete/")

    stored = str(everything_stored()).lower()
    traces = [NAME.lower(), "yolanda", *(link.split("/")[2] for link in links)]
    assert [trace for trace in traces if trace in stored] == []
    assert not Match.objects.filter(pk=left_by_everyone.pk).exists()
    for link in links:
        stranger.get(link)
        assert stranger.status == 404
    assert "Former player" in bo.get(finished).html
    assert "Former player" in stranger.get(friends_link).html
    bo.get(left)
    bo.finish_round()


def test_a_match_in_play_and_other_players_things_stay(me):
    bo = Browser()
    seat_together(me, bo)
    bo.create_score_card()
    me.post("/history/delete/")
    Browser().post("/history/delete/")
    assert me.open().path
    assert f"<bdi>{NAME}</bdi>" in bo.open().html
    assert ScoreCard.objects.count() == 1


def replay_page(me):
    me.start(largest_hand=1)
    me.finish()
    return me.post(f"{me.table.path}share/")


LINK_PAGES = {
    "replay is no longer shared": replay_page,
    "scores are no longer shared": lambda me: me.get(f"{me.create_score_card()}share/"),
    "carry link no longer works": lambda me: me.post("/history/carry/"),
    "seat link no longer works": lambda me: me.get(f"{me.post('/friends/', name='A').path}device/"),
    "invite was withdrawn": lambda me: me.post("/friends/", name="Ann"),
}


@pytest.mark.parametrize("explanation", LINK_PAGES)
def test_any_link_can_be_withdrawn_alone_and_then_says_so(me, explanation):
    pages = {each: show(me) for each, show in LINK_PAGES.items()}
    stranger, withdraw = Browser(), pages[explanation].find(r'action="([^"]+/withdraw/)"')
    stranger.post(withdraw)
    stranger.get(pages[explanation].invite)
    assert stranger.status == 200
    me.post(withdraw)
    for each, page in pages.items():
        says_so = each in stranger.get(page.invite).html
        assert (stranger.status, says_so) == ((404, True) if each == explanation else (200, False))


def test_a_seat_that_is_taken_back_during_the_deletion_stays(me):
    seat_together(me, Browser(), largest_hand=1)
    mine = Seat.objects.filter(pk=me.seat.pk)
    me.post(f"{me.table.path}leave/")
    Match.objects.update(news=[])

    def come_back_before_the_lock(execute, sql, *query):
        if sql.startswith('UPDATE "game_match" SET "news"'):
            mine.update(last_seen=timezone.now(), stand_in=False)
        return execute(sql, *query)

    with connection.execute_wrapper(come_back_before_the_lock):
        me.post("/history/delete/")
    assert (mine.get().name, mine.get().stand_in) == (NAME, False)


def test_a_group_that_nobody_is_left_in_goes_with_its_invite(me):
    key = me.post("/friends/", name=NAME).invite.split("/")[2]
    me.post("/history/delete/")
    assert key not in str(everything_stored())


def test_a_request_for_ones_seat_does_not_keep_ones_name(me):
    finish_together(me, bo := Browser())
    Guest.objects.create(group=bo.match.group, player=Player.objects.create(), name=NAME)
    me.post("/history/delete/")
    assert NAME not in str(everything_stored())
