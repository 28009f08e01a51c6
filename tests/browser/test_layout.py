"""The table on any screen."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from .taps import button, finish, gather, start, start_as_dealer, tap

BOXES = """selector => [...document.querySelectorAll(selector)]
    .filter(each => each.checkVisibility({visibilityProperty: true}))
    .map(each => ({...each.getBoundingClientRect().toJSON(), name: each.outerHTML.slice(0, 70)}))"""
PIECES = ".bar > *, .plate, .stock, .prompt-row > *, .bids > *, .note:not(.unseen), .hand > *"
CONTROLS = "#table :is(button, [role=button])"
# The widest and the tallest unbroken line of points at which a tap would reach each choice.
REACH = """() => [...document.querySelectorAll("[name=move]:enabled")].map(choice => {
    const {x, y, width, height} = choice.getBoundingClientRect();
    const hits = (px, py) => choice.contains(document.elementFromPoint(px, py));
    const count = (hit) => Array.from({length: 160}, (_, i) => hit(i - 80)).filter(Boolean).length;
    const [cx, cy] = [x + width / 2, y + height / 2];
    return [choice.id, count(d => hits(cx + d, cy)), count(d => hits(cx, cy + d))];
})"""
SCREENS = [(320, 454), (320, 568), (375, 553), (390, 844), (430, 932), (768, 1024), (1366, 768)]
SIDEWAYS = [(568, 320), (740, 304), (844, 290)]


def overlap(one, two):
    across = min(one["right"], two["right"]) - max(one["left"], two["left"])
    return min(across, min(one["bottom"], two["bottom"]) - max(one["top"], two["top"]))


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def assert_fits(page, scrolls=False):
    size = page.viewport_size
    page.evaluate("scrollTo(0, 0)")
    height = page.evaluate("document.documentElement.scrollHeight")
    assert scrolls or height <= size["height"], size
    for box in page.evaluate(BOXES, f"{PIECES}, .hand .card, .spot .card"):
        assert 0 <= box["left"] <= box["right"] <= size["width"], (size, box)
        assert 0 <= box["top"] <= box["bottom"] <= height + 0.5, (size, box)
    for one, two in combinations(page.evaluate(BOXES, PIECES), 2):
        assert overlap(one, two) < 0.5, (size, one, two)
    for box in page.evaluate(BOXES, CONTROLS):
        assert min(box["width"], box["height"]) >= 43.95, (size, box)
    if not scrolls:
        for choice in page.evaluate(REACH):
            assert min(choice[1:]) >= 44, (size, choice)


@pytest.mark.parametrize("players", range(3, 8))
def test_everything_fits_and_cards_keep_their_places(device, players):
    page = device(has_touch=True, reduced_motion="reduce")
    start_as_dealer(page, players=players)  # the dealer's panel is the tallest
    places = {}
    for _ in range(3):
        for size in SCREENS + SIDEWAYS:
            resize(page, size)
            assert_fits(page)
            now = [(box["x"], box["y"]) for box in page.evaluate(BOXES, ".hand > *")]
            assert places.setdefault(size, now) == now, size
        tap(page)
    while not page.locator(".summary").is_visible():
        tap(page)
    for size in SCREENS + SIDEWAYS:
        resize(page, size)
        expect(button(page, "Next round")).to_be_in_viewport(ratio=1)


def test_a_hint_hides_nothing(device):
    page = device(reduced_motion="reduce")
    start_as_dealer(page, players=5)
    for ending in ("making the bid.", "with good play."):
        button(page, "Hint").click()
        expect(page.locator("#advice")).to_contain_text(ending)
        for size in SCREENS + SIDEWAYS:
            resize(page, size)
            assert_fits(page, scrolls=size[1] < 500)
        tap(page)


def test_thirteen_cards_and_fourteen_bids_fit(device):
    page = device(reduced_motion="reduce")
    start_as_dealer(page, sequence="own", hands="13")
    expect(page.locator(".bids button")).to_have_count(14)
    for _ in range(2):
        for size in SCREENS[1:]:
            resize(page, size)
            assert_fits(page)
        tap(page)


def test_a_table_of_friends_fits(device):
    pages = [device(reduced_motion="reduce") for _ in range(2)]
    gather(pages, players=5)
    button(pages[0], "Start match").click()
    for page in pages:
        page.wait_for_selector("#table")
        for size in SCREENS + SIDEWAYS:
            resize(page, size)
            assert_fits(page)


def test_doubled_text_scrolls_and_clips_nothing(device):
    page = device(reduced_motion="reduce")
    start_as_dealer(page, players=7)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    for _ in range(2):
        for size in [(320, 568), (390, 844), (568, 320), (844, 290), (1366, 768)]:
            resize(page, size)
            assert_fits(page, scrolls=True)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        tap(page)


def test_the_sheet_keeps_its_names_and_close_button_in_view(device):
    page = device(320, 300)
    start(page, players=7, largest_hand=3)
    finish(page)
    button(page, "Scores").click()
    expect(page.locator("#sheet tbody a")).to_have_count(5)
    frame = page.locator("#sheet .sheet-frame")
    assert frame.evaluate("frame => (frame.scrollTop = 9999, frame.scrollTop)") > 0
    assert frame.evaluate("frame => frame.scrollWidth <= frame.clientWidth")
    for part in [button(page, "Close"), *page.locator("#sheet thead bdi").all()]:
        expect(part).to_be_in_viewport(ratio=1)


def test_similar_names_can_be_told_apart(device):
    pages = [device() for _ in range(3)]
    gather(pages, ["Ann", "Christopher Montgomery", "Christopher Montgomerie"], players=7)
    ann = pages[0]
    button(ann, "Start match").click()
    button(ann, "Scores").click()
    for names in (ann.locator(".plate .name"), ann.locator("#sheet thead bdi")):
        assert len(set(names.all_inner_texts())) == 7
        assert names.evaluate_all("all => all.every(n => n.scrollWidth <= n.clientWidth + 1)")
