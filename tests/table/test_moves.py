import re
from random import Random

import pytest

from game.engine import Options
from game.matches import moves
from game.matches.record import MatchRecord
from tests.browsers import Browser, at_once, everything_stored
from tests.engine.positions import redealt


@pytest.mark.parametrize(
    "options",
    [
        {"players": 7, "level": "easy", "sequence": "up", "scoring": "exact"},
        {"players": 3, "level": "expert", "largest_hand": 3, "trump": "rotating"},
        {"scoring": "podrida", "sequence": "up-down", "largest_hand": 4, "trump": "spades"},
    ],
)
def test_a_match_is_played_to_the_end_under_its_options(me, options):
    me.start(**options)
    me.finish()
    record = MatchRecord(me.match)
    assert me.match.status == "finished"
    assert me.match.level == options.pop("level", "standard")
    assert record.options == Options(**options)
    rounds = [record.positions(index)[-1] for index in range(len(record.options.hand_sizes))]
    assert f"<b>{sum(now.scores()[0] for now in rounds)}</b>" in me.text.replace("−", "-")


@pytest.mark.parametrize(("level", "replayed"), [("standard", {5}), ("expert", {1, 2, 3, 4, 5})])
def test_only_expert_looks_back_and_only_at_the_last_rounds(me, monkeypatch, level, replayed):
    me.start(level=level, largest_hand=4)
    for _ in range(5):
        me.finish_round()
        me.act()
    asked, positions = set(), MatchRecord.positions
    monkeypatch.setattr(
        MatchRecord, "positions", lambda *args: asked.add(args[1]) or positions(*args)
    )
    me.act()
    assert asked == replayed


def test_htmx_gets_a_fragment_and_a_plain_form_a_redirect(me):
    me.start()
    assert "<html" not in me.act().html
    assert "HX-Request" in me.response["Vary"]
    assert "no-store" in me.response["Cache-Control"]
    path, data = me.table.action()
    assert me.post(path, **data).turn > int(data["turn"])
    assert me.response.redirect_chain == [(me.table.path, 302)]


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"move": "11"}, "Bid from 0 to 10"),
        ({"move": "AH"}, "make a bid"),
        ({"move": "<b>"}, "isn’t a bid or a card"),
        ({"move": ""}, "nothing changed"),
        ({"turn": "0"}, "already moved on"),
        ({"turn": "soon"}, "nothing changed"),
    ],
)
def test_a_bad_move_changes_nothing_and_shows_the_true_position(me, htmx, change, message):
    before = me.start()
    stored = everything_stored("Session")
    path, data = before.action()
    after = me.post(path, htmx, **data | change)
    assert message in me.text
    assert (after.turn, after.moves) == (before.turn, before.moves)
    assert everything_stored("Session") == stored


def test_a_move_sent_many_times_at_once_is_made_once(me):
    path, data = me.start().action()
    tabs = [Browser() for _ in range(6)]
    for tab in tabs:
        tab.client.cookies = me.client.cookies
    pages = at_once(*(lambda tab=tab: tab.post(path, True, **data) for tab in tabs))
    assert sorted(bool(page.notice) for page in pages) == [False] + [True] * 5
    assert {page.turn for page in pages} == {me.match.turn}


def test_next_round_sent_twice_deals_once(me):
    me.start(sequence="up")
    me.finish_round()
    path, data = me.table.action()
    assert [me.post(path, True, **data).round for _ in range(2)] == [2, 2]
    assert len(me.match.rounds) == 2


def test_a_request_cut_short_leaves_the_match_playable(me, monkeypatch):
    before = me.start()
    with monkeypatch.context() as patch:
        patch.setattr(moves, "make_bot", lambda level, seed, earlier: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            me.act()
    assert me.open().turn == before.turn
    assert me.act().turn > before.turn


def test_no_response_depends_on_the_hidden_cards(me):
    def responses():
        paths = ["", "hint/", "scores/", "changes/", "report/", f"round/{me.table.round}/"]
        pages = [me.open(path, turn=0).html for path in paths]
        pages += [me.get(path).html for path in ("/", "/history/", "/history/download/")]
        return [re.sub(r'value="(\w{64}|[-\w]{36})"', "", html) for html in pages]

    me.start(largest_hand=4)
    random, redeals = Random(1), 0
    while not me.table.is_summary:
        before, match = responses(), me.match
        other = redealt(MatchRecord(match).position, 0, random)
        hands = [" ".join(map(str, other.view(seat).dealt)) for seat in range(4)]
        redeals += hands != match.rounds[-1]["hands"]
        match.rounds[-1]["hands"] = hands
        match.save()
        assert responses() == before
        me.act()
    assert redeals >= 3
