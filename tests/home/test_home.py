import pytest
from django.contrib.sessions.models import Session

from game.models import Match
from support.client import OPTIONS
from tests.browsers import everything_stored


@pytest.mark.parametrize(
    "path",
    ["/", "/options/", "/rules/", "/rules/score-sheet/", "/history/", "/friends/", "/keep-score/"],
)
def test_viewing_a_page_stores_nothing(me, path):
    me.get(path)
    assert me.status == 200
    assert not any(everything_stored().values())


def test_home_offers_the_match_and_asks_before_replacing_it(me):
    first = me.start().path
    path, data = me.table.action()
    assert "Continue match" in me.get("/").html
    assert "Round 1 of 19" in me.text
    assert "Replace your match?" in me.post("/play/").html
    assert Match.objects.count() == 1
    assert me.post("/play/", replace=me.match.pk).path != first
    assert sorted(Match.objects.values_list("status", flat=True)) == ["abandoned", "playing"]
    assert not me.get(first).moves
    assert "was replaced" in me.text
    assert me.post(path, True, **data).notice


def test_rule_changes_wait_for_the_next_match_but_display_changes_do_not(me):
    me.start()
    me.post("/options/", **OPTIONS | {"players": " 6 ", "pace": "SLOW", "four_colour": "on"})
    assert "from your next match" in me.text
    me.open()
    assert all(mark in me.text for mark in ("players-4", 'data-pace="slow"', " four-colour"))


def test_bad_options_are_named_and_not_saved(me):
    me.post("/options/", **OPTIONS | {"players": 2})
    assert "Players: Select a valid choice" in me.text
    assert not Session.objects.exists()
