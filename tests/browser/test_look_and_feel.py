"""Seats, motion, dragging, sound and the wake lock."""

import pytest
from playwright.sync_api import expect

from .taps import CHOICES, button, finish_round, stall_playback, start, tap

# Each spy counts calls, and lets the real thing run.
SPIES = """window.calls = {sounds: 0, animations: 0};
for (const [name, owner, method] of [
    ["sounds", AudioScheduledSourceNode.prototype, "stop"],
    ["animations", Element.prototype, "animate"],
]) {
    const real = owner[method];
    owner[method] = function (...given) { calls[name]++; return real.apply(this, given); };
}"""
SEATS = """() => [...document.querySelectorAll(".chair:not(.me)")].map(chair => ({
    held: chair.querySelectorAll(".held .card").length,
    played: chair.nextElementSibling.querySelectorAll(".card").length,
    tally: chair.querySelector(".tally b").textContent,
    taken: chair.querySelectorAll(".won, .extra").length,
    bid: chair.querySelectorAll(".won, .due").length,
}))"""


def skip_through(page):
    stall_playback(page)
    page.locator(CHOICES).first.click()
    page.wait_for_selector(".replaying")
    page.keyboard.press("Escape")
    page.wait_for_selector("#table:not(.replaying)")


def test_seats_show_the_same_after_playback_as_the_server_draws(page):
    start(page, pace="slow", largest_hand=5, players=5)
    for cards in (5, 4, 3, 2):
        skip_through(page)
        seats, best = page.evaluate(SEATS), page.locator(".spot.best .card").all_text_contents()
        for seat in seats:
            assert seat["held"] + seat["played"] == cards
            assert seat["tally"] == f"{seat['taken']} of {seat['bid']}"
        assert len(best) == any(seat["played"] for seat in seats)
        page.reload()
        assert page.evaluate(SEATS) == seats
        assert page.locator(".spot.best .card").all_text_contents() == best


@pytest.mark.parametrize("by_touch", [False, True])
def test_a_card_is_played_by_dragging_it_up_and_not_by_dragging_it_back(device, by_touch):
    page = device(390, 664, has_touch=by_touch)
    start(page)
    tap(page)
    box, fingers = page.locator(CHOICES).first.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(*heights):
        if by_touch:
            for index, up in enumerate((0, *heights)):
                kind, points = "touchMove" if index else "touchStart", [{"x": x, "y": y - up}]
                fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            page.mouse.move(x, y)
            page.mouse.down()
            for up in heights:
                page.mouse.move(x, y - up)
            card = page.locator(".dragged .card").bounding_box()
            assert abs(card["y"] - (box["y"] - up)) < 12  # it follows the pointer
            page.mouse.up()

    drag(40, 120, 0)
    expect(page.locator(".dragged")).to_have_count(0)
    expect(page.locator(".sent, .gap")).to_have_count(0)
    drag(40, 120)
    expect(page.locator(".gap")).to_have_count(1)


@pytest.mark.parametrize(
    ("pace", "motion", "moves"),
    [("normal", "no-preference", True), ("normal", "reduce", False), ("instant", None, False)],
)
def test_motion_follows_the_pace_and_the_device(device, pace, motion, moves):
    page = device(reduced_motion=motion)
    page.add_init_script(SPIES)
    start(page, pace=pace, largest_hand=1)
    finish_round(page)
    assert bool(page.evaluate("calls.animations")) == moves


def test_a_card_that_is_being_dealt_takes_no_tap_from_what_it_passes(page):
    page.add_init_script("""const animate = Element.prototype.animate;
        Element.prototype.animate = function (...given) {
            const flight = animate.apply(this, given);
            flight.pause();
            return flight;
        };""")
    start(page, pace="slow")
    in_the_way = """time => {
        for (const flight of document.getAnimations()) flight.currentTime = time;
        return [...document.querySelectorAll(".hand .card")].filter(card => {
            const {x, y, width, height} = card.getBoundingClientRect();
            const touched = document.elementFromPoint(x + width / 2, y + height / 2);
            return card.getAnimations().length && card.contains(touched);
        }).length;
    }"""
    assert page.locator(".hand .card").first.evaluate("card => card.getAnimations().length")
    assert not any(page.evaluate(in_the_way, time) for time in range(0, 900, 30))


def test_sound_waits_for_a_tap_and_stays_muted(page):
    page.add_init_script(SPIES)
    start(page, pace="normal")
    assert page.evaluate("calls.sounds") == 0
    skip_through(page)
    skip_through(page)
    assert page.evaluate("calls.sounds") > 0
    button(page, "Mute").click()
    page.reload()
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")
    skip_through(page)
    skip_through(page)
    assert page.evaluate("calls.sounds") == 0


def test_the_screen_stays_awake_until_the_match_ends(page):
    # A headless browser has no screen to keep awake, and refuses.
    page.add_init_script("""window.locks = 0;
        navigator.wakeLock.request = async () => (locks++, {
            released: false, release() { locks -= !this.released; this.released = true; },
        });""")
    start(page, largest_hand=1)
    tap(page)
    assert page.evaluate("locks") == 1
    tap(page)
    assert page.evaluate("locks") == 0
