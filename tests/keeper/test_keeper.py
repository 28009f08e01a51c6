import csv
import io

import pytest

from game.models import ScoreCard
from tests.browsers import Browser

RULES = {"hook": "on", "scoring": "romanian", "sequence": "down", "largest_hand": 2}


def create(browser, *names):
    page = browser.post("/keep-score/", **RULES, **{f"name{i}": n for i, n in enumerate(names, 1)})
    return page.find(r'hx-post="([^"]+)"')


def tap(browser, path, *values, **query):
    page = browser.get(path, **query)
    for value in values:
        cell = {n: page.find(f'name="{n}" value="([^"]+)') for n in ("round", "column", "player")}
        page = browser.post(path, value=value, **cell)
    return page


def test_too_few_names_are_refused_and_kept(me):
    assert not create(me, "Ann", " ", "Bo")
    assert "at least 3 names" in me.text
    assert 'value="Bo"' in me.text


def test_a_zero_bid_survives_a_reload_and_the_hook_is_enforced(me):
    path = create(me, "Ann", "", "Bo", "Cy")
    tap(me, path, 0, 1)
    html = me.get(path).html
    assert 'aria-label="Bo, bid: 0"' in html
    assert 'aria-label="Ann, bid: none yet"' in html
    assert 'aria-label="Bid 1" disabled' in html
    assert "can’t bid 1" in tap(me, path, 1).notice


def test_tricks_that_do_not_add_up_are_flagged_until_corrected(me):
    path = create(me, "Ann", "Bo", "Cy")
    assert "3 entered, but this round has 2" in tap(me, path, 0, 1, 0, 1, 1, 1).notice
    assert tap(me, path, 0, round=1, column="tricks", player=0).round == 2


def test_the_seating_changes_who_deals_next(me):
    path = create(me, "Ann", "Bo", "Cy")
    tap(me, path, 0, 1, 0, 1, 1, 0)
    me.post(f"{path}seating/", up=2)
    assert "<bdi>Cy</bdi></b> deals" in me.get(path).html


def test_the_shared_link_is_read_only_and_current(me):
    path, watcher = create(me, "Ann", "Bo", "Cy"), Browser()
    link = me.get(f"{path}share/").invite
    assert path not in watcher.get(link).html
    watcher.get(link, htmx=True, revision=0)
    assert watcher.status == 204
    tap(me, path, 2)
    assert "–/2" in watcher.get(link, htmx=True, revision=0).html
    watcher.post(path, round=1, column="bids", player=2, value=0)
    assert (watcher.status, ScoreCard.objects.get().revision) == (404, 1)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@Bo", "'@Bo"),
        ("007", "'007"),
        ("May 5", "'May 5"),
        ("x;=1", "x;'=1"),
        ('Zoë, "李"', 'Zoë, "李"'),
    ],
)
def test_the_csv_keeps_names_as_text_and_scores_as_numbers(me, name, cell):
    path = create(me, name, "Bo", "Cy")
    tap(me, path, 0, 1, 2, 1, 1, 0, 0)
    me.get(f"{path}scores.csv")
    assert me.response.content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(me.response.content.decode("utf-8-sig"))))
    assert rows[1] == ["1", "2", cell, "yes", "2", "0", "-2", "-2"]
    assert rows[6] == ["2", "1", "Cy", "", "0", "", "", ""]
