"""What Chromium, at a phone's size, downloads on a first visit and takes to show a tap."""

import shutil
from collections.abc import Iterator
from statistics import median, quantiles

from playwright.sync_api import Page, Request, sync_playwright

from .sizes import size

TAPS = size(60, 2)
SLOWDOWNS = (1, 4)
PAUSE_MS = 800  # so that each tap is a deliberate one
SHOWN_MS = 450
CHOICES = "button[name=move]:enabled"
SETTLED = "#table:not(.replaying, :has([data-forced=last]))"  # a last card plays itself
# Event Timing runs from the touch to the next frame on screen. It reports nothing under 16 ms.
WATCH = """
    window.slowest = 16;
    new PerformanceObserver(list => {
        for (const entry of list.getEntries()) {
            if (entry.interactionId) slowest = Math.max(slowest, entry.duration);
        }
    }).observe({type: "event", durationThreshold: 16});
"""


def measure(url: str) -> Iterator[str]:
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = chromium.new_context(
            viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True
        )
        context.add_init_script(WATCH)  # in every page, since the taps can outlast a match
        page = context.new_page()
        pages, later = (size / 1000 for size in first_visit(page, url))
        yield f"a first visit (home, the table and all of their files): {pages:.1f} KB"
        yield f"what the service worker then stores for use offline: {later:.1f} KB more"
        processor = context.new_cdp_session(page)
        for rate in SLOWDOWNS:
            processor.send("Emulation.setCPUThrottlingRate", {"rate": rate})
            times = [time_a_tap(page) for _ in range(TAPS)]
            yield (
                f"a tap shows, with the processor slowed {rate}×: median {median(times):.0f} ms, "
                f"95th percentile {quantiles(times, n=20)[-1]:.0f} ms, slowest {max(times):.0f} ms"
            )


def first_visit(page: Page, url: str) -> tuple[int, int]:
    """Bytes for the pages, and for the service worker alone. A shared file counts once."""
    requests: list[Request] = []
    page.context.on("requestfinished", lambda request: requests.append(request))
    page.goto(url, wait_until="networkidle")
    page.get_by_role("button", name="Play", exact=True).tap()
    page.wait_for_url("**/match/*/", wait_until="networkidle")
    received: dict[str, int] = {}
    for request in requests:
        sizes, address = request.sizes(), request.url.partition("#")[0]
        size = sizes["responseBodySize"] + sizes["responseHeadersSize"]
        received[address] = max(size, received.get(address, 0))
    for_pages = {each.url.partition("#")[0] for each in requests if not each.service_worker}
    shown = sum(received[address] for address in for_pages)
    return shown, sum(received.values()) - shown


def time_a_tap(page: Page) -> float:
    if page.locator("#carry-on").count():
        tap_and_skip(page, "#carry-on")
    return tap_and_skip(page, CHOICES)


def tap_and_skip(page: Page, selector: str) -> float:
    turn = page.get_attribute("#table", "data-turn")
    page.wait_for_timeout(PAUSE_MS)
    page.evaluate("slowest = 16")
    page.locator(selector).first.tap()
    page.wait_for_selector(f'#table:not([data-turn="{turn}"])')
    page.wait_for_timeout(SHOWN_MS)
    milliseconds = float(page.evaluate("slowest"))
    while not page.locator(SETTLED).count():
        page.keyboard.press("Escape")
        page.wait_for_timeout(50)
    return milliseconds
