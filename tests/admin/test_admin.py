import pytest

from game.matches.record import MatchRecord
from game.models import Match, ScoreCard
from support.client import OPTIONS
from tests.browsers import Browser

pytestmark = pytest.mark.usefixtures("real_transactions")

LIST = "/admin/game/match/"
CARDS = "/admin/game/scorecard/"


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
    record, path = MatchRecord(me.match), f"{LIST}{me.match.pk}/change/"
    html, first = operator.get(path).html, record.positions(0)[0]
    shown = {first.turned, *(card for hand in first.hands for card in hand)}
    assert all(card.name in html for card in shown)
    assert not any(c.name in html for hand in record.position.hands for c in set(hand) - shown)
    assert me.device.session_id not in html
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


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Alice Bob", True),
        ("alice, BOB", True),
        ("émile", True),
        ("Emile", True),
        ("ольга", True),
        ("Alice Carol", False),
        ("Ced", False),  # Cedar is a computer
        ("%", False),
    ],
)
def test_people_are_found_in_any_case_or_script(operator, me, typed, found):
    names = ("Alice", "Bob", "Émile", "Ольга")
    me.post("/options/", **OPTIONS | {"players": 7})
    invite = me.post("/friends/", name=names[0]).invite
    for name in names[1:]:
        Browser().post(invite, name=name)
    me.create_score_card(*names)
    assert (str(me.match) in operator.get(LIST, q=typed).html) == found
    assert (str(ScoreCard.objects.get()) in operator.get(CARDS, q=typed).html) == found


def test_an_id_is_found_as_it_is_listed(operator, me, friends):
    me.start()
    html = operator.get(LIST, q=str(me.match)).html
    assert (str(me.match.pk) in html, str(friends[0].match.pk) in html) == (True, False)


@pytest.mark.parametrize("moves", [0, 2])
def test_an_abandoned_match_shows_its_last_deal(operator, me, moves):
    me.start()
    for _ in range(moves):
        me.act()
    abandoned = me.match
    me.post("/play/", replace=abandoned.pk)
    html = operator.get(f"{LIST}{abandoned.pk}/change/").html
    assert "Round 1, unfinished" in html
    assert all(
        c.name in html for hand in MatchRecord(abandoned).positions(0)[0].hands for c in hand
    )


def test_a_score_card_is_drawn_without_its_link(operator, me):
    me.post(me.create_score_card("Ann", "Bo", "Cy"), round=1, column="bids", player=1, value=1)
    card = ScoreCard.objects.get()
    html = operator.get(f"{CARDS}{card.pk}/change/").html
    assert "Ann, Bo, Cy" in html
    assert "–/1" in html
    assert card.watch_key not in html
