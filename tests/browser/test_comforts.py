"""Undo, the options in the menu, earlier tricks, and what an open panel keeps from the table."""

import shutil

import pytest
from playwright.sync_api import expect

from support.client import Player

from .conftest import UNHURRIED
from .taps import (
    CHOICES,
    assert_accessible,
    button,
    choose_options,
    finish_round,
    gather,
    has_choice,
    moved_on,
    start,
    tap,
    turn,
)
from .test_friends import play
from .test_look_and_feel import SPIES

HAND = "cards => cards.map((card) => card.value)"
RANKS = "23456789TJQKA"


def hand_of(page):
    return page.locator(".hand button").evaluate_all(HAND)


def undo(page):
    before = turn(page)
    button(page, "Undo").click()
    moved_on(page, before)


def test_undo_goes_from_the_summary_back_to_the_bid_and_the_sheet_follows(device):
    page = device(1366, 768, reduced_motion="reduce")
    start(page, largest_hand=3)
    dealt = hand_of(page)
    finish_round(page)
    expect(page.locator("#sheet tbody a")).to_have_count(1)
    assert_accessible(page)
    undo(page)
    expect(page.locator("#announcer")).to_contain_text("Your move is taken back.")
    expect(page.locator("#sheet tbody a")).to_have_count(0)
    while button(page, "Undo").count():
        undo(page)
    expect(page.locator(".bids")).to_be_visible()
    assert hand_of(page) == dealt
    finish_round(page)
    expect(page.locator(".summary")).to_contain_text("marked as assisted")
    expect(page.locator("#sheet").get_by_role("img", name="assisted")).to_be_visible()


def test_undo_needs_no_javascript(device):
    page = device(java_script_enabled=False)
    start(page)
    tap(page)
    undo(page)
    expect(page.locator(".bids")).to_be_visible()


def test_the_last_card_of_a_longer_hand_plays_itself_and_a_single_card_does_not(page):
    start(page, largest_hand=2, sequence="down")
    tap(page)
    page.locator(CHOICES).first.click()
    button(page, "Next round").click()
    expect(page.locator(".bids")).to_be_visible()
    tap(page)
    page.wait_for_timeout(300)
    expect(page.locator(".hand button:enabled")).to_have_count(1)


def test_the_menus_options_apply_at_once_and_last(page):
    start(page, largest_hand=1)
    tap(page)
    rank = page.locator(".hand .card b")
    expect(rank).to_be_hidden()
    button(page, "Menu").click()
    assert_accessible(page)
    for label in ("Large cards", "Fast", "Sound on my turn"):
        with page.expect_response("**/options/table/"):
            page.get_by_label(label, exact=True).check()
    expect(rank).to_be_visible()
    page.reload()
    expect(rank).to_be_visible()
    expect(page.locator("#game")).to_have_attribute("data-pace", "fast")
    button(page, "Menu").click()
    page.get_by_label("Play forced cards for me").check()
    expect(page.get_by_role("heading", name="Final scores")).to_be_visible()


def test_the_hand_keeps_the_chosen_order_through_moves_and_deals(page):
    start(page, trump_end="right", rank_order="low", trump="spades")
    for _ in range(2):
        tap(page)
        hand = hand_of(page)
        assert hand == sorted(hand, key=lambda card: ("DCHS".index(card[1]), RANKS.index(card[0])))
        page.reload()
        assert hand_of(page) == hand


def test_last_trick_pages_back_through_the_round(page):
    start(page, largest_hand=3)
    finish_round(page)
    button(page, "Last trick").click()
    heading = page.locator("#last-trick h2:visible")
    for name, number in (("Earlier", 2), ("Earlier", 1), ("Later", 2)):
        button(page, f"{name} trick").click()
        expect(heading).to_have_text(f"Trick {number}")
        expect(page.locator("#last-trick .card:visible")).to_have_count(4)
        expect(page.locator("#announcer")).to_contain_text(f"Trick {number}.")
    assert_accessible(page)
    page.keyboard.press("Escape")
    button(page, "Last trick").click()
    expect(heading).to_have_text("Trick 3")


def test_sideways_the_bid_helper_covers_no_bid_and_a_tap_beside_it_only_closes_it(device):
    page = device(740, 304, has_touch=True)
    start(page)
    before = turn(page)
    button(page, "Bid helper").tap()
    helper = page.locator("#helper").bounding_box()
    assert helper["x"] + helper["width"] <= page.locator(".bids").bounding_box()["x"]
    page.locator(CHOICES).last.tap()
    expect(page.locator("#helper")).to_be_hidden()
    page.reload()
    assert turn(page) == before


def test_a_swipe_from_the_hand_only_closes_the_menu(device):
    page = device(390, 760)
    start(page, confirm=True)
    tap(page)
    button(page, "Menu").click()
    page.locator(CHOICES).first.hover()
    page.mouse.down()
    page.mouse.move(100, 400, steps=4)
    page.mouse.up()
    expect(page.locator("#menu")).to_be_hidden()
    expect(page.locator(".sent, .gap, .lifted")).to_have_count(0)


def test_a_lifted_card_stays_up_when_a_friend_goes_away(device):
    pages = [device(), device()]
    gather(pages, confirm=True)
    button(pages[0], "Start match").click()
    play(pages, until=lambda: any(page.locator(".playing .mine").count() for page in pages))
    mover, other = sorted(pages, key=lambda page: not has_choice(page))
    mover.locator(CHOICES).first.click()
    button(other, "Menu").click()
    button(other, "Leave the table").click()
    expect(mover.locator(".absent")).to_be_visible()
    mover.locator(".lifted").click()
    expect(mover.locator(".gap")).to_have_count(1)


@pytest.fixture
def strict_page(chromium, site):
    """In a browser that, like a real one, makes no sound for a site that was never tapped."""
    browser = chromium.browser_type.launch(
        executable_path=shutil.which("chromium"),
        args=["--autoplay-policy=document-user-activation-required"],
    )
    yield browser.new_page(base_url=site.url)
    browser.close()


def test_the_first_turn_sounds_though_the_last_tap_was_in_the_lobby(strict_page, site):
    page, host = strict_page, Player(site.url)
    page.add_init_script(UNHURRIED)
    page.add_init_script(SPIES)
    # Asking the page anything would count as a tap, so it speaks for itself.
    page.add_init_script("setInterval(() => calls.sounds && console.log('sounded'), 50)")
    choose_options(page, sound=True)
    lobby = host.post("/friends/", name="Bo")
    page.goto(lobby.invite)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Your name").press("Enter")
    page.wait_for_selector("#lobby")
    with page.expect_console_message(lambda message: message.text == "sounded"):
        if host.post(f"{lobby.path}arrange/", start="").moves:
            host.act()
