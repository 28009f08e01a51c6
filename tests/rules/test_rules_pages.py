import re

import pytest


def grid(page):
    return [int(size) for size in re.findall(r'scope="row">\d+</th><td>(\d+)', page.html)]


def test_the_plain_link_has_the_standard_rules_whatever_the_options(me):
    me.start(players=7, scoring="podrida")
    assert grid(me.get("/rules/")) == [*range(10, 0, -1), *range(2, 11)]
    assert "you score 10 + 1 a trick. Miss it and you score 1 a trick." in me.text


def test_a_table_links_to_its_own_rules(me):
    link = me.start(players=7, scoring="podrida", hook="", sequence="up").find(
        r'href="(/rules/[^"]+)'
    )
    assert grid(me.get(link.replace("&amp;", "&"))) == [1, 2, 3, 4, 5, 6, 7]
    assert "you score 10 + 3 a trick. Miss it and you lose 3 for each" in me.text
    assert "plays without the hook" in me.text


def test_the_grid_takes_other_players_and_sequences(me):
    page = me.get("/rules/score-sheet/", players=6, sequence="Up-Down", largest_hand=3)
    assert (grid(page), page.html.count(">Name<")) == ([1, 2, 3, 2, 1], 6)


def test_a_bad_choice_is_named(me):
    assert "Players" in me.get("/rules/score-sheet/", players=2).notice
    assert me.status == 400


@pytest.mark.parametrize("players", [{"players": 7}, {f"name{n}": "x" for n in range(1, 8)}])
def test_the_number_of_rounds_follows_the_choices(me, players):
    line = me.get(
        "/options/length/", **players, scoring="exact", sequence="up-down", largest_hand=9
    )
    assert line.html == "13 rounds, with hands from 1 to 7 and back"
