import pytest

from game.models import Match
from game.services.records import Record

from .browsers import Browser

LIST = "/admin/game/match/"


@pytest.fixture
def operator(admin_user):
    browser = Browser()
    browser.client.force_login(admin_user)
    return browser


def test_matches_are_listed_filtered_and_searched(operator, me, friends):
    me.start(level="easy")
    solo, table = str(me.match), str(friends[0].match)

    def listed(**query):
        return {name for name in (solo, table) if name in operator.get(LIST, **query).html}

    assert listed() == {solo, table}
    assert "Ann, Bo, Cy<" in operator.text
    assert listed(level__exact="easy") == listed(q=solo.split()[1].upper()) == {solo}
    assert listed(q="ann") == listed(status__exact="lobby") == {table}


def test_a_match_is_drawn_read_only_without_its_unfinished_round(operator, me):
    me.start(sequence="up")
    me.finish_round()
    me.act()
    record, path = Record(me.match), f"{LIST}{me.match.pk}/change/"
    html, first = operator.get(path).html, record.positions(0)[0]
    shown = {first.turned, *(card for hand in first.hands for card in hand)}
    assert all(card.name in html for card in shown)
    assert not any(c.name in html for hand in record.position.hands for c in set(hand) - shown)
    assert me.seat.player not in html
    operator.post(path, status="finished")
    assert operator.status == 403


def test_a_long_list_is_counted_only_a_little_way_ahead(operator):
    Match.objects.bulk_create(Match(options={}, level="easy") for _ in range(1200))
    assert "At least 1000 matches" in operator.get(LIST).html
    assert "1200 matches" in operator.get(LIST, p=24).html


def test_logging_in_and_out_keeps_the_operators_own_match(me, admin_user):
    me.start()
    assert (
        "Site administration"
        in me.post("/admin/login/", username="admin", password="password").html
    )
    me.post("/admin/logout/")
    assert me.open().moves
    assert "Log in" in me.get("/admin/").html
