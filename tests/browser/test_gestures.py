"""One tap, one move: what a hurried thumb or a held key can and cannot do."""

import json
import time
from random import Random

import pytest
from playwright.sync_api import expect

from .taps import CHOICES, button, is_final, moved_on, stall_playback, start, turn

# The last card of a longer hand plays itself, and is left out.
STORED_MOVES = """
import json
from game.models import Match
from game.matches.record import MatchRecord
record = MatchRecord(Match.objects.get(pk="{}"))
rounds = [record.positions(index)[-1] for index in range(len(record.rounds))]
mine = [[str(move) for seat, move in each.history if seat == 0] for each in rounds]
print(json.dumps([move for moves in mine for move in moves[: max(2, len(moves) - 1)]]))
"""
NOTE_SETTLING = 'addEventListener("table:settled", () => (window.settledAt = Date.now()), true)'


class Thumb:
    """Stamps each event with its time, so that a gap is exact however slow the machine is.

    A test can then wait for the worst moment, the new control's arrival, to tap again.
    """

    def __init__(self, page):
        self.page, self.input = page, page.context.new_cdp_session(page)
        self.now = time.time()

    def think(self, seconds=2):
        """Pause, and for long enough to have seen whatever is on screen by now."""
        self.now = max(self.now + seconds, time.time() + 0.35)

    def tap(self, target=None, after=None):
        """Tap `target` or the last place, after some thought or so many ms after the last tap."""
        if target:
            target.scroll_into_view_if_needed()
            box = target.bounding_box()
            self.at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        if after is None:
            self.think()
        else:
            self.now += after / 1000
        for kind, delay in (("mousePressed", 0), ("mouseReleased", 0.06)):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": self.now + delay}
            self.input.send("Input.dispatchMouseEvent", event | self.at)

    def enter(self, kind, after, repeat=False):
        self.now += after / 1000
        event = {"type": kind, "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}
        self.input.send(
            "Input.dispatchKeyEvent", event | {"autoRepeat": repeat, "timestamp": self.now}
        )


def hurried(device, *size, **options):
    """A page that starts a match at leisure, and is then in a hurry."""
    calm = device()
    start(calm, **options)
    page = device(*size, hurried=True, storage_state=calm.context.storage_state())
    page.goto(calm.url)
    calm.close()
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    return page, Thumb(page), posts


def choose(page, thumb):
    before = turn(page)
    thumb.tap(page.locator(CHOICES).first)
    moved_on(page, before)


def stored_moves(site, page):
    stored = site.manage("shell", "-v0", "-c", STORED_MOVES.format(page.url.split("/")[-2]))
    assert stored.returncode == 0, stored.stderr
    return json.loads(stored.stdout)


def assert_idle(page):
    expect(page.locator(".sending, .htmx-request:not([data-optional], #sheet)")).to_have_count(0)


def test_a_double_tap_that_skips_ahead_plays_no_card(device):
    page, thumb, posts = hurried(device, pace="slow")
    stall_playback(page)
    thumb.tap(page.locator(CHOICES).first)
    page.wait_for_selector(".replaying")
    thumb.tap(after=180)
    expect(page.locator(".replaying")).to_have_count(1)  # nor does the bid's second tap skip

    thumb.tap(page.locator(".hand button").first)
    thumb.tap(page.locator(CHOICES).first, after=180)
    assert_idle(page)
    assert len(posts) == 1
    thumb.tap(after=900)
    expect(page.locator(".gap")).to_have_count(1)


def test_a_double_tap_never_reaches_the_next_screen_or_the_next_page(device):
    page, thumb, posts = hurried(device, 430, 932, largest_hand=2, sequence="down")
    while not is_final(page):
        choose(page, thumb)
        count = len(posts)
        thumb.tap(page.locator("#carry-on, [name=move]:enabled").first, after=180)
        thumb.tap(after=300)
        assert_idle(page)
        assert len(posts) == count
    with page.expect_navigation():
        thumb.tap(button(page, "Play again"))
    count = len(posts)
    thumb.tap(page.locator(CHOICES).first, after=180)
    assert_idle(page)
    assert len(posts) == count
    choose(page, thumb)


def test_deliberate_taps_count_and_a_quick_one_reaches_a_control_that_stayed_put(device):
    page, thumb, _ = hurried(device)
    mute = button(page, "Mute")
    for after, pressed in ((2000, "true"), (180, "true"), (450, "false"), (450, "true")):
        thumb.tap(mute, after)
        expect(mute).to_have_attribute("aria-pressed", pressed)
    thumb.tap(button(page, "Menu"), after=150)
    thumb.tap(page.get_by_role("link", name="Home"), after=150)
    thumb.tap(button(page, "Close"), after=450)
    expect(page.locator("#menu")).to_be_hidden()
    assert "/match/" in page.url


def test_the_score_keeper_takes_a_double_tap_once_and_two_taps_twice(device):
    page = device(hurried=True)
    page.goto("/keep-score/")
    for number, name in enumerate(["Ann", "Bo", "Cy", "Di"], 1):
        page.get_by_label(f"Player {number}").fill(name)
    button(page, "Start scoring").click()
    thumb, bids = Thumb(page), page.get_by_role("link", name=", bid: 2")
    for after, count in ((5000, 1), (180, 1), (450, 2), (450, 3)):
        thumb.tap(button(page, "Bid 2"), after)
        assert_idle(page)
        expect(bids).to_have_count(count)


@pytest.mark.parametrize(("seed", "size"), [(1, (320, 568)), (2, (430, 932)), (3, (740, 304))])
def test_whole_matches_of_double_taps_and_held_keys_store_only_the_meant_moves(
    device, site, seed, size
):
    random, meant = Random(seed), []
    page, thumb, posts = hurried(device, *size, players=2 + seed, largest_hand=3)
    actions = 0
    while not is_final(page):
        before, choice = turn(page), random.choice(page.locator(CHOICES).all())
        meant += filter(None, [choice.get_attribute("value")])
        actions += 1
        if random.random() < 0.3:
            choice.focus()
            thumb.think(random.uniform(0.85, 1.2))
            thumb.enter("keyDown", after=0)
            for repeat in range(5):
                thumb.enter("keyDown", after=500 if repeat == 0 else 30, repeat=True)
                moved_on(page, before)
            thumb.enter("keyUp", after=30)
        else:
            thumb.think(random.uniform(0.85, 1.2))
            thumb.tap(choice, after=0)
            for _ in range(random.randint(1, 3)):
                if random.random() < 0.7:
                    moved_on(page, before)
                thumb.tap(after=random.randint(70, 300))
            moved_on(page, before)
            newcomer = page.locator("#carry-on, [name=move]:enabled").last
            thumb.tap(newcomer, after=random.randint(70, 300))
        assert_idle(page)
    assert stored_moves(site, page) == meant
    assert len(posts) == actions + 4  # the last cards of 3, 2, 2 and 3


@pytest.mark.parametrize(("seed", "size"), [(4, (390, 760)), (5, (740, 304))])
def test_taps_through_animations_and_at_steady_rates_store_only_the_meant_moves(
    device, site, seed, size
):
    random, meant = Random(seed), []
    page, thumb, _ = hurried(device, *size, pace="fast", largest_hand=3, sequence="down")
    stall_playback(page)
    address = page.url
    while not is_final(page):
        before, choice = turn(page), random.choice(page.locator(CHOICES).all())
        meant += filter(None, [choice.get_attribute("value")])
        thumb.tap(choice)
        page.wait_for_selector(f'#table:not([data-turn="{before}"])')
        if page.locator(".replaying").count():
            if random.random() < 0.6:
                thumb.at = {"x": random.uniform(5, size[0] - 5), "y": random.uniform(50, size[1])}
            thumb.tap()
            rate = random.choice([180, 400, 450, 600, 750])
            for _ in range(random.randint(2, 5)):
                thumb.tap(after=rate)
        while not page.locator(CHOICES).count() and not is_final(page):
            page.keyboard.press("Escape")
        assert_idle(page)
    assert page.url == address
    assert stored_moves(site, page) == meant


def test_a_press_just_after_the_controls_appear_makes_no_move(device):
    page, thumb, posts = hurried(device, pace="fast")
    page.evaluate(NOTE_SETTLING)
    choose(page, thumb)
    appeared = page.evaluate("settledAt") / 1000
    for delay in (5, 150, 250):
        page.keyboard.press("Shift")  # which ends the gesture
        thumb.now = appeared
        thumb.tap(page.locator(CHOICES).first, after=delay)
    assert_idle(page)
    assert len(posts) == 1
    page.keyboard.press("Shift")
    thumb.now = appeared
    thumb.tap(after=400)
    expect(page.locator(".gap")).to_have_count(1)


def test_a_steady_finger_neither_bids_on_a_new_page_nor_misses_the_final_scores(device):
    page, thumb, posts = hurried(device, pace="slow", largest_hand=1)
    stall_playback(page)
    for _ in range(2):
        thumb.tap(page.locator(CHOICES).first)
        page.wait_for_selector(".replaying")
        thumb.tap(after=450)
        page.wait_for_selector("#table:not(.replaying)")
    card, onward = thumb.at, button(page, "Play again").bounding_box()
    assert onward["y"] + onward["height"] < card["y"] - 44
    thumb.tap(after=450)
    assert_idle(page)
    assert (is_final(page), len(posts)) == (True, 2)

    with page.expect_navigation():
        thumb.tap(button(page, "Play again"))
    bid = page.locator(CHOICES).first.bounding_box()
    place = {"x": bid["x"] + bid["width"] / 2, "y": bid["y"] + bid["height"] / 2}
    # As if the button had been just where the bid now is
    page.evaluate("at => sessionStorage.lastTap = JSON.stringify({...at, hasActed: true})", place)
    for _ in range(3):
        thumb.tap(page.locator(CHOICES).first, after=450)
    assert_idle(page)
    assert len(posts) == 3


def test_a_player_who_skips_and_then_aims_elsewhere_loses_no_tap(device):
    page, thumb, _ = hurried(device, pace="slow")
    stall_playback(page)
    thumb.tap(page.locator(CHOICES).first)
    page.wait_for_selector(".replaying")
    thumb.tap(page.locator(".felt"))
    page.wait_for_selector("#table:not(.replaying)")
    thumb.think(0.45)
    thumb.tap(page.locator(CHOICES).first, after=0)
    expect(page.locator(".gap")).to_have_count(1)


@pytest.mark.parametrize("taps", [2, 6])
def test_any_second_tap_plays_a_lifted_card_and_only_that_card(device, taps):
    page, thumb, posts = hurried(device, confirm=True)
    choose(page, thumb)
    thumb.tap(page.locator(CHOICES).first)
    for _ in range(taps - 1):
        thumb.tap(after=150)
    expect(page.locator(".gap")).to_have_count(1)
    assert_idle(page)
    assert (len(posts), page.locator(".lifted").count()) == (2, 0)
