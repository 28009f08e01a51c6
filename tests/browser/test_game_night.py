"""Friends who arrive late, tap twice, lose replies and put their phones to sleep."""

import re
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
import requests
from playwright.sync_api import expect

from game.live.polling import HOLD_SECONDS

from .taps import assert_accessible, button, has_choice, is_final, turn
from .test_friends import play

NAMES = ("Ann", "Bo", "Cy", "Di")
SHORT = {"largest_hand": "2", "sequence": "down"}


@pytest.fixture
def lobby(device):
    """Seats this many people, each in a browser of their own. The first is the host."""

    def gather(people, **rules):
        pages = [new_device(device) for _ in range(people)]
        for page, name in zip(pages, NAMES, strict=False):
            save_options(page, **SHORT | rules)
            page.goto("/friends/" if page is pages[0] else link_of(pages[0]))
            arrive(page, name, "Create table" if page is pages[0] else "Join table")
        expect(pages[0].locator(".seating b")).to_have_count(people)
        return pages

    return gather


def new_device(device, **options):
    return device(service_workers="block", **options)


def save_options(page, **options):
    page.goto("/options/")
    page.evaluate(
        """async (options) => {
            const body = new URLSearchParams(new FormData(document.querySelector("main form")));
            for (const [name, value] of Object.entries(options)) body.set(name, value);
            await fetch("/options/", {method: "POST", body});
        }""",
        {"pace": "instant"} | options,
    )


def link_of(page):
    return page.get_by_label("Invite link").input_value()


def arrive(page, name, how):
    page.get_by_label("Your name").fill(name)
    with page.expect_navigation():
        button(page, how).click()


def start(pages):
    link = link_of(pages[0])
    button(pages[0], "Start match").click()
    for page in pages:
        page.wait_for_selector("#table")
    return link


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


@contextmanager
def asleep(site, *pages):
    """Phones that are frozen, and that the server has not heard from for two minutes."""
    sessions = [page.context.new_cdp_session(page) for page in pages]
    cookies = (cookie for page in pages for cookie in page.context.cookies())
    keys = [cookie["value"] for cookie in cookies if cookie["name"] == "ohhell_player"]
    for page, session in zip(pages, sessions, strict=True):
        page.context.set_offline(True)
        session.send("Page.setWebLifecycleState", {"state": "frozen"})
    time.sleep(HOLD_SECONDS + 1)  # a poll that the server still holds is a sign of life as it ends
    backdate = (
        "from datetime import timedelta; from django.utils import timezone;"
        "from game.models import Seat;"
        f"Seat.objects.filter(player__devices__session__in={keys})"
        ".update(last_seen=timezone.now() - timedelta(minutes=2))"
    )
    assert site.manage("shell", "-c", backdate).returncode == 0
    yield
    for page, session in zip(pages, sessions, strict=True):
        session.send("Page.setWebLifecycleState", {"state": "active"})
        page.context.set_offline(False)


def lose_first_replies(page, times=2):
    """Each form reaches the server this often before a reply, with its cookies, gets back."""

    def resend(route):
        request = route.request
        if request.method == "POST":
            with requests.Session() as http:
                http.trust_env = False
                for _ in range(times):
                    sent = {"data": request.post_data, "headers": request.all_headers()}
                    assert http.post(request.url, **sent, allow_redirects=False).status_code == 302
                    http.cookies.clear()
        route.continue_()

    page.route(re.compile(r"/(friends|join/\w+)/$"), resend)


def tap_twice(page, control):
    control.scroll_into_view_if_needed()
    control.hover()
    page.mouse.down()
    page.mouse.up()
    page.wait_for_timeout(700)
    page.mouse.down()
    page.mouse.up()


def test_a_host_who_slept_in_the_lobby_starts_what_every_screen_shows(lobby, site):
    ann, bo = pages = lobby(2, largest_hand="")
    with asleep(site, ann):
        sees(bo, "You can start without the host")
        bo.get_by_text("Change the options").click()
        bo.check("[name=players][value='3']")
        sees(bo, "3 players.")
        bo.check("[name=sequence][value=up]")
        sees(bo, "from 1 to 10")
    sees(ann, "from 1 to 10")
    expect(ann.locator("[name=players][value='3']")).to_be_checked()
    sees(bo, "Waiting for Ann to start")
    start(pages)
    expect(ann.locator("#table")).to_have_class(re.compile("players-3 cards-1"))


def test_a_refused_choice_is_not_kept_and_a_second_tap_removes_nobody(lobby):
    ann, bo, _, di = lobby(4)
    ann.get_by_text("Change the options").click()
    ann.click("[name=players][value='3']")
    sees(ann, "4 people are seated")
    expect(ann.locator("[name=players][value='4']")).to_be_checked()
    expect(ann.get_by_label("Expert", exact=True)).to_be_visible()
    tap_twice(ann, button(ann, "Move Ann down"))
    expect(ann.locator(".seating b")).to_have_count(4)
    button(di, "Leave the table").click()
    expect(ann.locator(".seating b")).to_have_count(3)
    start([ann, bo])
    expect(ann.locator(".chair")).to_have_count(4)


def test_lost_replies_make_one_table_and_one_seat_and_closing_asks(device):
    ann, bo, late = (new_device(device) for _ in range(3))
    for page in (ann, bo):
        lose_first_replies(page)
    ann.goto("/friends/")
    arrive(ann, "Ann", "Create table")
    bo.goto(link := link_of(ann))
    bo.get_by_label("Penguin").check()
    arrive(bo, "Bo", "Join table")
    expect(bo.locator(".seating b")).to_have_text(["Ann", "Bo"])
    expect(ann.locator(".seating [href$=penguin]")).to_have_count(1)
    ann.goto("/")
    ann.get_by_role("link", name="Back to the table").click()  # which fails if there are two

    late.goto(link)
    late.get_by_label("Your name").press_sequentially("Cy")
    button(bo, "Leave the table").click()
    expect(late.locator("#heading")).not_to_contain_text("Bo")
    expect(late.get_by_label("Your name")).to_be_focused()
    button(ann, "Leave the table").click()
    button(ann, "Leave and close it").click()
    sees(late, "This table has closed")


def test_a_double_tap_hands_over_one_seat_and_sleepers_get_theirs_back(lobby, site):
    ann, bo, cy = pages = lobby(3)
    start(pages)
    with asleep(site, bo, cy):
        expect(ann.locator(".whereabouts")).to_have_text(["away", "away"])
        tap_twice(ann, ann.get_by_role("button", name="Let a computer play for"))
        expect(ann.get_by_role("button", name="Let a computer play for")).to_be_visible()
        assert sorted(ann.locator(".whereabouts").all_inner_texts()) == ["away", "computer"]
    expect(ann.locator(".whereabouts")).to_have_count(0)
    play(pages, until=lambda: all(map(is_final, pages)))


def test_a_latecomer_and_a_television_and_then_the_next_match(lobby, device):
    ann, bo = pages = lobby(2, largest_hand="3")
    code = ann.text_content("#code")
    di, television = new_device(device), new_device(device, width=1280, height=720)
    save_options(di)
    di.goto(link_of(ann))
    link = start(pages)
    sees(di, "This match has already started")

    television.goto("/")
    television.get_by_role("link", name="Join with a code").click()
    television.get_by_label("Table code").fill(code.lower())
    television.keyboard.press("Enter")
    arrive(television, "Telly", "Watch")
    button(bo, "Let Telly in").click()
    sees(television, "Round 1 of 3")
    sees(ann, "Watching: Telly")

    arrive(di, "Di", "Ask for a seat")
    expect(button(ann, "Let Di in")).to_be_visible()
    for page in (ann, di, television):
        assert_accessible(page)
    button(ann, "Let Di in").click()
    sees(bo, "Ann let Di in")
    sees(di, "Ann let you in")
    play(pages, until=lambda: ann.locator(".summary").is_visible())
    sees(di, "A computer played this round for you")
    play([*pages, di], until=lambda: has_choice(di))
    expect(television.locator("#table")).to_have_attribute("data-turn", str(turn(di)))
    expect(television.locator(".hand, [name=move]")).to_have_count(0)

    button(ann, "Menu").click()
    ann.get_by_role("link", name="End the match early").click()
    button(ann, "Ask the table").click()
    for page in (bo, di):
        button(page, "End the match").click()
    for page in (ann, bo, di, television):
        sees(page, "Final scores")

    button(di, "Menu").click()
    button(di, "Leave the table").click()
    di.wait_for_url(lambda url: urlsplit(url).path == "/")
    save_options(ann, players="3", **SHORT)
    ann.goto(bo.url)
    button(ann, "Play again").click()
    sees(ann, "Not here now: Bo")
    sees(bo, "with a seat for you")
    di.goto(bo.url)
    sees(di, "You have no seat in it yet")
    button(ann, "Start match").click()
    for page in (bo, television):
        sees(page, "Round 1 of 2")
    di.goto(link)
    sees(di, "Standings after 1 game")
    assert_accessible(di)


def test_leaving_or_moving_from_the_final_scores_covers_the_next_match(lobby, device):
    ann, bo, cy = pages = lobby(3, players="3", largest_hand="1")
    link, laptop = start(pages), new_device(device)
    play(pages, until=lambda: all(map(is_final, pages)))
    final_scores = ann.url
    button(ann, "Play again").click()
    laptop.goto(link)
    sees(laptop, "This table is full")

    button(cy, "Menu").click()
    button(cy, "Leave the table").click()
    sees(laptop, "There’s a seat for you")
    button(bo, "Menu").click()
    bo.get_by_role("link", name="Move to another device").click()
    laptop.goto(bo.get_by_label("Link", exact=True).input_value())
    button(laptop, "Move my seat here").click()
    sees(ann, "Here: Ann, Bo")
    expect(ann.locator(".seating b")).to_have_text(["Ann", "Bo"])

    button(ann, "Remove Bo").click()
    button(ann, "Yes, remove Bo").click()
    sees(laptop, "The host removed you from this table")
    laptop.goto(final_scores)
    sees(laptop, "removed you from the next match")


def test_a_new_browser_asks_for_its_seat_and_the_old_takes_it_back(lobby, device, site):
    ann, bo = pages = lobby(2)
    link, new = start(pages), new_device(device)
    new.goto(bo.url)
    sees(new, "ask them for the invite link")
    with asleep(site, bo):
        new.goto(link)
        button(new, "I’m Bo: ask for my seat").click()
        button(ann, "Let Bo in").click()
        sees(new, "Ann let you in")
        play([ann], until=lambda: ann.locator(".summary").is_visible())
        button(new, "Next round").click()
        expect(new.locator(".hand .card")).to_have_count(1)
    sees(bo, "Ann let it in")
    button(bo, "Take my seat back").click()
    bo.wait_for_selector("#table")
    sees(new, "That seat was taken back")


def test_reactions_and_nudges_cover_no_card_and_leave_the_hand_alone(lobby):
    pages = lobby(2, largest_hand="")
    start(pages)
    mover, other = sorted(pages, key=lambda page: not has_choice(page))
    mover.evaluate("window.hand = document.querySelector('.hand')")
    button(other, "React").click()
    assert_accessible(other)
    button(other, "Well played!").click()
    expect(other.locator("#react")).to_be_hidden()
    said = mover.locator("#said li")
    expect(said).to_contain_text("Well played!")
    box = mover.locator("#said").bounding_box()
    assert box["y"] + box["height"] <= mover.locator(".felt").bounding_box()["y"]
    assert mover.evaluate("hand.isConnected")
    expect(said).to_have_count(0)
    button(other, "Nudge").click()
    expect(said).to_contain_text("It’s your turn!")
    play(pages, until=lambda: has_choice(other))
