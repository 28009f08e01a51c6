import shutil
from collections import deque
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

expect.set_options(timeout=20_000)

# A test's next tap comes sooner than any person's, which taps.js would take for a double tap, or
# for a tap on a control that nobody could yet have seen. So each press is dated a second later.
UNHURRIED = """for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, (event) => {
        if (event.repeat) return;
        sessionStorage.removeItem("tappedAt");
        Object.defineProperty(event, "timeStamp", {value: event.timeStamp + 1000});
    }, true);
}"""


# Playwright's event loop must be gone before Django's test database is used again.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def close(context):
    """Closing a page that is on its way to another can hang for ever, so each is emptied first."""
    for page in context.pages:
        with suppress(Error):  # the page that it was on its way to may arrive first
            page.goto("about:blank", timeout=5000)
    context.close()


@pytest.fixture
def device(chromium, site, request):
    """Opens a separate browser. A script error or a policy violation fails the test.

    Each tap counts as a deliberate one, unless the browser is `hurried`. A failure's report
    ends with what each page showed, and how its latest requests ended.
    """
    contexts, faults, requests = [], [], {}
    failures_before = request.session.testsfailed

    def open_page(width=320, height=568, url=site.url, hurried=False, **options):
        viewport = {"width": width, "height": height}
        contexts.append(chromium.new_context(viewport=viewport, base_url=url, **options))
        if not hurried:
            contexts[-1].add_init_script(UNHURRIED)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda log: "Security Policy" in log.text and faults.append(log.text))
        ended = requests[page] = deque(maxlen=8)
        page.on("response", lambda got: ended.append((got.status, got.request.method, got.url)))
        page.on("requestfailed", lambda sent: ended.append((sent.failure, sent.method, sent.url)))
        return page

    yield open_page
    if request.session.testsfailed > failures_before:
        for page, ended in requests.items():
            print(f"--- {page.url}", *ended, sep="\n")
            with suppress(Error):  # it may be closed, or stuck
                print(" ".join(page.inner_text("body", timeout=2000).split())[:600])
    faults_in_test = list(faults)  # a test's own scripts may fail on an empty page
    for context in contexts:
        close(context)
    assert not faults_in_test


@pytest.fixture
def page(device):
    return device()
