"""Which language each request gets, and what follows from it."""

import io
import re

import openpyxl
import pytest
from django.conf import settings
from django.utils import translation

from game.engine import Card, parse_hands
from game.houserules.field_values import parse_rotation
from game.keeper.phone_data import catalogue
from game.shared.typed_words import deals_in_english, trumps_in_english
from game.stored_words import shown_device, shown_name
from game.templatetags.cards import COURT_LETTERS, bar, face, tenths
from tests.browsers import Browser, go_away, start_together, whose_turn
from tests.site.test_art import drawing

from .catalogues import PSEUDO, stretched

pytestmark = pytest.mark.usefixtures("real_transactions")


def reader(language):
    return Browser(headers={"Accept-Language": language})


def language_at(browser, path="/"):
    return browser.get(path).find(r'<html lang="(\w+)"')


@pytest.mark.parametrize(
    ("asked", "given"), [("nl-BE,en;q=0.5", "nl"), ("ja,hu;q=0.3", "hu"), ("ja", "en"), ("", "en")]
)
def test_the_browser_decides_at_first(asked, given):
    browser = reader(asked)
    assert language_at(browser) == language_at(browser, "/nowhere/") == given
    assert {"Accept-Language", "Cookie"} <= set(browser.response["Vary"].split(", "))


def test_the_chooser_is_on_home_options_and_the_invite(friends):
    browser = reader("fr")
    for path in ("/", "/options/", friends[0].open().invite):
        browser.get(path, lang="de")
        offered = re.findall(r'name="language" value="(\w+)"[^>]*>([^<]+)', browser.html)
        assert offered == settings.LANGUAGES
        back = browser.get(path, lang="de").find(r'name="next" value="([^"]+)"')
        browser.post("/language/", language="ro", next=back)
        assert browser.response.redirect_chain == [(path, 302)]
        assert language_at(browser, "/rules/") == "ro"


def test_a_link_in_a_language_is_remembered_and_an_unknown_one_ignored():
    browser = reader("fr")
    assert language_at(browser, "/rules/?lang=xx") == "fr"
    browser.get("/messages.js", lang="de")
    assert language_at(browser) == "fr"
    assert language_at(browser, "/rules/?lang=NL") == language_at(browser) == "nl"


def test_only_public_pages_name_their_other_languages(me):
    me.get("/rules/", lang="nl")
    links = dict(re.findall(r'hreflang="([\w-]+)" href="\w+://[^/]+([^"]+)"', me.html))
    others = {code: f"/rules/?lang={code}" for code, _name in settings.LANGUAGES}
    assert links == {"x-default": "/rules/", **others}
    assert re.search(r'rel="canonical" href="[^"]+/rules/\?lang=nl"', me.html)
    assert "hreflang" not in me.get("/history/").html


def test_the_admin_stays_english():
    assert "Log in" in reader("de").get("/admin/", lang="de").html


def test_each_person_at_a_table_has_their_own_language(friends, pseudo_language):
    ann, bo, _cy = friends
    start_together(friends)
    bo.get("/", lang=PSEUDO)
    for _ in range(2):  # the second time from what the first left in the caches
        assert "of " in ann.open(htmx=True).find(r'class="card \w+" role="img" aria-label="(.+?)"')
        assert "of " not in bo.open(htmx=True).find(
            r'class="card \w+" role="img" aria-label="(.+?)"'
        )


def test_the_note_on_an_empty_seat_is_translated(friends):
    start_together(friends)
    absent, reader, _other = whose_turn(friends)
    reader.get("/", lang="hu")
    go_away(absent)
    assert reader.open().find(r'class="whereabouts">(.+?)<') == "távol"
    reader.send("stand-in/", stand_in=absent.seat.pk)
    assert reader.open().find(r'class="whereabouts">(.+?)<') == "gép"


def test_a_script_gets_only_its_own_language(pseudo_language, me):
    script = me.get("/").find(r'src="(/messages\.js[^"]+)"').replace("&amp;", "&")
    assert "No connection" not in reader(PSEUDO).get(script).html
    assert "No connection" in me.get("/messages.js", lang=PSEUDO).html


def test_the_keepers_catalogue_is_kept_for_each_language(pseudo_language):
    assert catalogue()["trumpWords"]["none"] == "No trump"
    with translation.override(PSEUDO):
        assert catalogue()["trumpWords"]["none"] == stretched("No trump")


def test_a_workbook_is_translated_and_a_csv_is_not(pseudo_language, me):
    card = me.create_score_card()
    assert me.get(f"{card}scores.csv", lang=PSEUDO).html.startswith("\ufeffRound,Cards,Player")
    book = me.client.get(f"{card}scores.xlsx", {"lang": PSEUDO}).content
    assert openpyxl.load_workbook(io.BytesIO(book)).active["A2"].value == stretched("Round")


@pytest.mark.parametrize(("language", "letters"), [*COURT_LETTERS.items(), ("en", "JQK")])
def test_court_cards_carry_the_local_letters(language, letters):
    for rank, letter in zip("JQK", letters, strict=True):
        with translation.override(language):
            card = face(Card.parse(f"{rank}H"))
        assert f"<b>{letter}</b>" in card
        corners = drawing(re.findall("<use [^>]+>", card)[-1])
        assert [each.get("href") for each in corners] == [f"#rank-{letter}"] * 2


def test_a_decimal_follows_the_language_and_a_drawing_does_not():
    with translation.override("fr"):
        assert tenths(-1.26) == "−1,3"
        assert 'width="45%"' in bar(0.45)


def test_stored_english_is_shown_in_the_readers_language(pseudo_language):
    with translation.override(PSEUDO):
        assert shown_name("Former player") == stretched("Former player")
        assert shown_name("Rules") == "Rules"
        assert shown_device("Safari on iPhone") == f"Safari {stretched('on')} iPhone"


def test_deals_and_trumps_are_typed_in_the_language_or_in_english(pseudo_language):
    with translation.override(PSEUDO):
        for deals in (stretched("from 3 to 1 and back").upper(), "3 to 1 and back"):
            assert parse_hands(deals_in_english(deals)) == (3, 2, 1, 2, 3)
        for trumps in (stretched("hearts, then no trump"), "hearts, then no trump"):
            assert parse_rotation(trumps_in_english(trumps)) == ("hearts", "none")
