from itertools import combinations

import pytest
from playwright.sync_api import expect

from .taps import CHOICES, button, finish, finish_round, is_final, moved_on, start, tap, turn

BOXES = """selector => [...document.querySelectorAll(selector)]
    .filter(each => each.checkVisibility())
    .map(each => ({...each.getBoundingClientRect().toJSON(), name: each.id || each.className}))"""
PIECES = ".bar > *, .chair, .spot .card, .prompt-row > *, .bids > *, .note:not(.unseen), .hand > *"


def assert_fits(page):
    boxes, size = page.evaluate(BOXES, PIECES), page.viewport_size
    for box in boxes:
        assert 0 <= box["left"] <= box["right"] <= size["width"], box
        assert 0 <= box["top"] <= box["bottom"] <= size["height"], box
    for one, two in combinations(boxes, 2):
        across = min(one["right"], two["right"]) - max(one["left"], two["left"])
        down = min(one["bottom"], two["bottom"]) - max(one["top"], two["top"])
        assert min(across, down) < 0.5, (one, two)
    for box in page.evaluate(BOXES, "#table button"):
        assert min(box["width"], box["height"]) >= 44, box
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_nineteen_rounds_against_expert_on_a_phone(device):
    page = device(390, 664, has_touch=True, is_mobile=True)
    start(page, level="expert")
    finish(page)
    expect(page.get_by_role("heading", name="Round 19 of 19")).to_be_visible()
    button(page, "Scores").click()
    expect(page.locator("#sheet tbody a")).to_have_count(19)
    page.keyboard.press("Escape")
    button(page, "Play again").click()
    expect(page.get_by_role("heading", name="Round 1 of 19")).to_be_visible()


@pytest.mark.parametrize(
    ("players", "size"),
    [*((players, (320, 568)) for players in range(3, 8)), (7, (1280, 720)), (5, (667, 360))],
)
def test_everything_fits_and_cards_keep_their_places(device, players, size):
    page = device(*size, has_touch=True, is_mobile=True)
    start(page, players=players)
    while not page.locator("#hook").is_visible():  # the dealer's panel is the tallest
        page.goto("/")
        button(page, "Play").click()
        button(page, "Start a new match").click()
        page.wait_for_url("**/match/*/")
    assert_fits(page)
    button(page, "Hint").click()
    expect(page.locator("#advice")).to_be_visible()
    places = page.evaluate(BOXES, ".hand > *")
    while not page.locator(".summary").is_visible():
        assert_fits(page)
        now = page.evaluate(BOXES, ".hand > *")
        assert [(box["x"], box["y"]) for box in now] == [(box["x"], box["y"]) for box in places]
        tap(page)
    expect(button(page, "Next round")).to_be_in_viewport(ratio=1)


def test_a_laptop_has_the_score_sheet_beside_the_table(device):
    page = device(1280, 720)
    start(page, sequence="up")
    finish_round(page)
    expect(page.get_by_role("link", name="Review round 1")).to_be_in_viewport()


def test_moves_appear_one_by_one_and_the_last_trick_is_seen(page):
    start(page, pace="normal", largest_hand=1)
    tap(page)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    page.locator(CHOICES).click()
    page.wait_for_selector(".replaying")
    cards, trick_ms = [], 0
    while not is_final(page):
        cards.append(page.locator(".spot .card").count())
        trick_ms += 100 * page.locator(".winning").count()
        page.clock.run_for(100)
    assert set(range(cards[0], 5)) <= set(cards)
    assert trick_ms >= 1000
    button(page, "Last trick").click()
    expect(page.locator("#last-trick .card:visible")).to_have_count(4)
    expect(page.locator("#announcer")).to_contain_text("the trick. Final scores")


def test_a_tap_on_the_table_skips_ahead(page):
    start(page, pace="slow")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    page.locator(CHOICES).first.click()
    page.wait_for_selector(".replaying")
    page.clock.run_for(400)
    expect(page.locator(CHOICES)).to_have_count(0)
    page.locator(".felt").click()
    expect(page.locator(CHOICES).first).to_be_visible()


def test_the_tapped_card_moves_before_the_reply_and_a_double_tap_plays_once(page):
    start(page)
    tap(page)
    held, before = [], turn(page)
    page.route("**/move/", lambda route: held.append(route))
    page.locator(CHOICES).first.dblclick()
    expect(page.locator(".spot.me .card")).to_be_visible()
    page.locator(".hand button:not(.sent)").last.click(force=True)
    [request] = held
    request.continue_()
    moved_on(page, before)
    expect(page.locator(".hand button")).to_have_count(9)


def test_a_move_does_not_wait_for_a_hint(page):
    start(page)
    page.route("**/hint/", lambda route: None)
    button(page, "Hint").click()
    tap(page)
    expect(page.locator(".playing")).to_be_visible()


def test_the_bid_helper(page):
    start(page)
    button(page, "Bid helper").click()
    bid = page.get_by_role("heading", name="Try a bid of").inner_text().split()[-1]
    button(page, f"Bid {bid}").click()
    expect(page.locator(".chair.me")).to_contain_text(f"0 of {bid}")


def test_keyboard_only(page):
    start(page, largest_hand=3, sequence="down")
    while not page.evaluate("document.activeElement.name === 'move'"):
        page.keyboard.press("Tab")
    while not is_final(page):
        before = turn(page)
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        moved_on(page, before)
    expect(button(page, "Play again")).to_be_focused()


def test_without_javascript(device):
    page = device(java_script_enabled=False)
    start(page, largest_hand=2)
    button(page, "Bid helper").click()
    expect(page.get_by_text("Try a bid of")).to_be_visible()
    finish(page)
    expect(page.locator(".standings tbody tr")).to_have_count(4)


def test_confirming_takes_a_second_tap(page):
    start(page, confirm=True)
    tap(page)
    page.locator(CHOICES).first.click()
    expect(page.locator(".lifted")).to_be_visible()
    expect(page.locator(".spot.me .card, .gap")).to_have_count(0)
    page.locator(".lifted").click()
    expect(page.locator(".gap")).to_have_count(1)


def test_forced_cards_can_play_themselves(page):
    start(page, auto_play=True, confirm=True, largest_hand=1)
    page.locator(CHOICES).first.click()
    expect(page.get_by_role("heading", name="Final scores")).to_be_visible()


@pytest.mark.parametrize(("options", "colours"), [({}, 2), ({"four_colour": True}, 4)])
def test_faces_stay_light_in_dark_mode_with_two_or_four_colours(device, options, colours):
    page = device(color_scheme="dark")
    start(page, **options)
    page.goto("/")
    styles = (
        "cards => cards.map(c => [getComputedStyle(c).color, getComputedStyle(c).backgroundColor])"
    )
    inks, faces = zip(*page.eval_on_selector_all(".fan .card", styles), strict=True)
    assert (len(set(inks)), set(faces)) == (colours, {"rgb(255, 254, 250)"})


def test_reloading_and_going_back_show_the_exact_position(page):
    start(page)
    for _ in range(3):
        tap(page)
    before = page.inner_text("#table")
    page.reload()
    assert page.inner_text("#table") == before
    page.goto("/rules/")
    page.go_back()
    assert page.inner_text("#table") == before


def test_a_second_tab_is_shown_the_true_position(page):
    start(page)
    other = page.context.new_page()
    other.goto(page.url)
    tap(page)
    tap(other)
    expect(other.get_by_role("alert")).to_contain_text("already moved on")
    assert turn(other) == turn(page)


def test_a_dropped_connection_shows_a_notice_and_recovers(page):
    start(page)
    tap(page)
    page.context.set_offline(True)
    page.locator(CHOICES).first.click()
    expect(page.get_by_text("Connection lost")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    expect(page.locator(".hand .card:visible")).to_have_count(10)
    tap(page)


def test_expired_cookies_lead_somewhere_sensible(page):
    start(page)
    page.context.clear_cookies(name="csrftoken")
    with page.expect_response(lambda response: response.request.method == "GET"):
        page.locator(CHOICES).first.click()
    expect(page.get_by_text("That page had expired")).to_be_visible()
    expect(page.locator(".suggested")).to_have_count(0)
    tap(page)
    page.context.clear_cookies(name="sessionid")
    page.locator(CHOICES).first.click()
    expect(page.get_by_role("link", name="Go to the home page")).to_be_visible()
