"""The card equals the taps, whatever the thumb, the signal and other tabs do."""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import Error, expect

from .conftest import UNHURRIED
from .scoring import (
    bids,
    enter,
    fill_in,
    heading,
    keep_for_offline,
    link,
    on_phone,
    open_watcher,
    saved,
    start_card,
    stored,
    totals,
)
from .taps import assert_accessible, button
from .weak_signal import Signal

TWO_ROUNDS = (1, 2, 3, 0, 1, 2, 3, 4, 2, 2, 2, 2, 2, 2, 2, 3)


@pytest.fixture
def signal(site):
    with Signal(site) as signal:
        yield signal


@pytest.fixture
def phone(device, signal):
    return start_card(device(url=signal.url))


def tap_at(page, *taps):
    """Taps a number at each time, in ms. The events carry those times, however busy the machine."""
    devtools = page.context.new_cdp_session(page)
    page.wait_for_timeout(400 + taps[-1][0])  # so that none of them is in the future
    start = page.evaluate("Date.now()") - taps[-1][0] - 40
    for ms, number in taps:
        box = page.locator(f"#number-{number}").bounding_box()
        where = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": 1}
        for kind, later in (("mousePressed", 0), ("mouseReleased", 30)):
            event = {"type": kind, "timestamp": (start + ms + later) / 1000, **where}
            devtools.send("Input.dispatchMouseEvent", event)


def test_a_double_tap_is_one_entry_and_two_equal_bids_are_two(device):
    page = start_card(device(hurried=True), "ABCDEFG")
    for gap in (60, 150, 300):
        tap_at(page, (0, 3), (gap, 3))
    assert bids(page) == {"B": 3, "C": 3, "D": 3}
    tap_at(page, (0, 1), (450, 1))
    assert bids(page) == {"B": 3, "C": 3, "D": 3, "E": 1, "F": 1}


def test_no_tap_is_lost_to_latency(device, signal):
    page = start_card(device(url=signal.url, hurried=True), "ABCDE")
    signal.latency = 0.6
    tap_at(page, (0, 1), (450, 2), (900, 3), (1350, 4))
    assert bids(page) == {"B": 1, "C": 2, "D": 3, "E": 4}


def test_offline_taps_and_corrections_are_kept_and_saved_by_themselves(phone, signal):
    enter(phone, 2)
    signal.is_cut = True
    enter(phone, 1)
    heading(phone, "Di bids…")
    expect(phone.locator("#sign")).to_have_text("Not saved yet")
    link(phone, "Bob, bid: 2").click()
    link(phone, "Export CSV").click()
    expect(phone.get_by_role("alert")).to_contain_text("needs a connection")
    signal.restore()
    saved(phone)
    expect(phone.locator(".problems")).to_have_text("")
    enter(phone, 5)
    assert bids(phone) == {"Bob": 5, "Cy": 1}
    heading(phone, "Di bids…")


def test_an_older_tab_follows_the_card_and_overwrites_nothing(phone):
    older = phone.context.new_page()
    older.goto(phone.url)
    enter(phone, *TWO_ROUNDS[:8])
    heading(older, "Round 2 of 19")
    enter(older, 4)
    assert (bids(older)["Bob"], bids(older, 2)) == (1, {"Cy": 4})


@pytest.mark.parametrize(("choice", "bid"), [("Entered here: 4", 4), ("Entered there: 1", 1)])
def test_two_devices_that_disagree_ask_the_keeper(phone, signal, device, site, choice, bid):
    other = device(storage_state={"cookies": phone.context.cookies()})
    other.goto(phone.url.replace(signal.url, site.url))
    signal.is_cut = True
    enter(other, 1, 2)
    saved(other)
    enter(phone, 4, 2, 3)
    signal.restore()
    expect(phone.get_by_role("alert")).to_contain_text("Bob’s bid in round 1")
    expect(phone.locator("#sign")).to_have_text("Not saved yet")
    assert bids(other) == {"Bob": 1, "Cy": 2}
    assert_accessible(phone)
    button(phone, choice).click()
    assert bids(phone) == {"Bob": bid, "Cy": 2, "Di": 3}
    expect(link(other, f"Bob, bid: {bid}")).to_be_visible()


def test_an_entry_that_no_longer_fits_is_shown_and_can_be_dropped(phone, signal, device, site):
    other = device(storage_state={"cookies": phone.context.cookies()})
    other.goto(phone.url.replace(signal.url, site.url) + "deals/")
    signal.is_cut = True
    other.get_by_label("Deals to come").fill("3 2")
    button(other, "Save the deals").click()
    saved(other)
    enter(phone, 9, 1)
    signal.restore()
    expect(phone.locator("#refused")).to_contain_text("from 0 to 3")
    button(phone, "Drop that change").click()
    assert bids(phone) == {"Cy": 1}


def test_a_correction_stays_in_its_round_and_leaves_the_table_in_its_own(phone, device, site):
    enter(phone, *TWO_ROUNDS)
    watcher = open_watcher(phone, device(), site)
    link(phone, "Correct round 1").click()
    for box, tricks in (("Bob, tricks: 1", 2), ("Cy, tricks: 2", 1), ("Di, tricks: 3", 4)):
        link(phone, box).click()
        enter(phone, tricks)
        heading(phone, "Round 1 of 19")
    expect(phone.get_by_role("alert")).to_contain_text("11 entered")
    phone.reload()
    heading(phone, "Round 1 of 19")
    link(phone, "Seating").click()
    button(phone, "Deals: Bob").click()
    link(phone, "Done").click()
    heading(phone, "Round 3 of 19")
    expect(phone.get_by_text("Round 1 doesn’t add up")).to_be_visible()
    expect(watcher.locator(".deal")).to_contain_text("Bob deals 8 cards")
    heading(watcher, "Round 3 of 19")
    assert "dealt" in watcher.locator(".sheet tbody td").nth(1).get_attribute("class")
    assert stored(phone)[1, "Di"] == (3, 4)


def test_undo_goes_all_the_way_back_even_on_a_device_that_entered_nothing(phone, device, signal):
    enter(phone, *TWO_ROUNDS[:9])
    link(phone, "Correct round 1").first.click()
    link(phone, "Cy, bid: 2").click()
    button(phone, "Clear").click()
    assert bids(phone)["Cy"] is None
    link(phone, "Done correcting").click()
    phone.reload()
    button(phone, "Undo").click()
    expect(link(phone, "Cy, bid: 2")).to_be_visible()
    for _ in range(5):
        button(phone, "Undo").click()
    heading(phone, "Bob took…")
    saved(phone)
    other = device(url=signal.url, storage_state={"cookies": phone.context.cookies()})
    other.goto(phone.url)
    for _ in range(4):
        button(other, "Undo").click()
    expect(button(other, "Undo")).to_be_disabled()
    assert stored(other) == {}


def test_a_card_opened_once_plays_to_the_end_through_a_closed_browser(chromium, signal, tmp_path):
    def launch():
        browser = chromium.browser_type.launch_persistent_context(
            tmp_path, executable_path=shutil.which("chromium"), base_url=signal.url
        )
        browser.add_init_script(UNHURRIED)
        return closing(browser)

    with launch() as browser:
        page = start_card(browser.new_page(), "AB", "hands=2+1")
        keep_for_offline(page)
        address, signal.is_cut = page.url, True
        enter(page, 1, 0)
        page.reload()
        enter(page, 1)
    with launch() as browser:
        page = browser.new_page()
        page.goto("/")
        link(page, "Keep score").click()
        link(page, "Continue scoring").click()
        enter(page, 1, 1, 1, 1, 0)
        heading(page, "Final scores")
        assert page.url == address
        signal.restore()
        assert stored(page) == {
            (1, "A"): (0, 1),
            (1, "B"): (1, 1),
            (2, "A"): (1, 1),
            (2, "B"): (1, 0),
        }


def test_a_new_visitor_starts_a_card_offline_and_loses_its_first_replies(device, signal):
    page = device(url=signal.url)
    page.goto("/")
    keep_for_offline(page)
    signal.is_cut = True
    page.goto("/keep-score/")
    fill_in(page, "ABCDEFGHI")
    page.get_by_text("House rules").click()
    page.get_by_label("Your own deals").check()
    page.get_by_label("Deals", exact=True).fill("12-9-12")
    page.check("[name=scoring][value=squared]")
    button(page, "Start scoring").click()
    heading(page, "Round 1 of 7")
    enter(page, *[1] * 9, 4, *[1] * 8)
    expected = ["11", "−9", *["11"] * 7]
    expect(totals(page)).to_have_text(expected)
    signal.is_cut, signal.loses_replies = False, True
    page.reload()
    expect(page.locator("#sign")).to_have_text("Not saved yet")
    signal.restore()
    assert len(stored(page)) == 9
    page.reload()
    expect(totals(page)).to_have_text(expected)
    page.goto("/keep-score/")
    expect(page.locator("#cards li")).to_have_count(1)


def test_without_a_service_worker_an_open_page_loses_nothing(device, signal):
    page = device(url=signal.url, service_workers="block")
    page.goto("/keep-score/")
    signal.is_cut = True
    fill_in(page)
    button(page, "Start scoring").click()
    enter(page, 1, 2)
    address = page.url
    with pytest.raises(Error):
        page.reload()
    signal.restore()
    page = page.context.new_page()
    page.goto(address)
    assert bids(page) == {"Bob": 1, "Cy": 2}


def test_deleting_a_card_offline_clears_the_phone_and_then_every_device(
    phone, signal, device, site
):
    other = device(storage_state={"cookies": phone.context.cookies()})
    other.goto(phone.url.replace(signal.url, site.url))
    saved(other)
    signal.is_cut = True
    enter(phone, 1)
    link(phone, "Delete this card").click()
    button(phone, "Delete the card").click()
    assert [key.split("/")[2] for key in on_phone(phone)] == ["deleted"]
    signal.restore()
    heading(other, "This browser has no such score card")
    assert on_phone(other) == []


def test_entries_made_offline_do_not_revive_a_deleted_history(phone, signal, device):
    other = device(storage_state={"cookies": phone.context.cookies()})
    signal.is_cut = True
    enter(phone, 1)
    other.goto("/history/delete/")
    other.locator("form button").click()
    expect(other.get_by_text("Your history is deleted")).to_be_visible()
    signal.restore()
    heading(phone, "This browser has no such score card")
    assert on_phone(phone) == []
    other.goto("/keep-score/")
    expect(other.locator("#cards")).to_have_count(0)


@pytest.mark.parametrize("unlinked_by", ["itself", "the other"])
def test_an_unlinked_device_keeps_no_copy(page, device, unlinked_by):
    start_card(page)
    address, other = page.url, device()
    page.goto("/history/")
    button(page, "Carry to another device").click()
    other.goto(page.get_by_label("Link", exact=True).input_value())
    other.locator("form button").click()
    other.wait_for_url("**/history/")
    other.goto(address)
    saved(other)
    acting, name = (other, "Forget this device") if unlinked_by == "itself" else (page, "Unlink")
    acting.goto("/history/")
    acting.get_by_role("link", name=name).click()
    acting.locator("form button").click()
    acting.wait_for_url("**/history/")
    other.wait_for_function(
        "() => !Object.keys(localStorage).some((key) => key.startsWith('keeper/'))"
    )


def test_entries_that_a_restored_backup_lost_are_sent_again(phone, signal, site):
    enter(phone, 1, 2)
    saved(phone)
    signal.is_cut = True
    enter(phone, 3)
    as_it_began = f"""
card = ScoreCard.objects.get(pk="{phone.url.split("/")[4]}")
card.sheet["results"], card.revision, card.writers = [], 0, []
card.save()"""
    assert site.manage("shell", "-c", as_it_began).returncode == 0
    signal.restore()
    assert bids(phone) == {"Bob": 1, "Cy": 2, "Di": 3}
