"""What a person does in the browser."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# The last card of a hand is no choice, and plays itself. Without JavaScript it must be tapped.
PLAYS_ITSELF = ".scripted [data-forced=last]"
MOVES = f"button[name=move]:enabled:visible:not({PLAYS_ITSELF} *)"
CHOICES = f"{MOVES}, [hx-post] > #carry-on:visible"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose_options(page, **options):
    page.goto("/options/")
    if not page.get_by_label("Largest hand").is_visible():
        page.get_by_text("House rules").click()
    for name, value in ({"pace": "instant"} | options).items():
        if name == "largest_hand":
            page.get_by_label("Largest hand").select_option(str(value))
        elif name == "hands":
            page.fill("[name=hands]", value)
        else:
            page.check(f"[name={name}]" if value is True else f'[name={name}][value="{value}"]')
    button(page, "Save options").click()


def start(page, **options):
    choose_options(page, **options)
    button(page, "Play").click()
    page.wait_for_url("**/match/*/")


def start_as_dealer(page, **options):
    """Start matches until the hook bars one of the player's bids."""
    start(page, **options)
    while not page.locator("#hook").count():
        start_another(page)


def start_another(page):
    page.goto("/")
    button(page, "Play").click()
    button(page, "Start a new match").click()
    page.wait_for_url("**/match/*/")


def stop_the_clock(page):
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))


def stall_playback(page):
    """Playback lasts until it is skipped. Stopping the clock would restamp the events too."""
    page.evaluate("""() => {
        const real = setTimeout;
        setTimeout = (task, ms) => real(task, document.querySelector(".replaying") ? 1e6 : ms);
    }""")


def has_choice(page):
    """Whether the table will wait for this person's bid or card."""
    return page.locator(MOVES).count()


def turn(page):
    return int(page.get_attribute("#table", "data-turn"))


def moved_on(page, since):
    settled = f'#table:not([data-turn="{since}"]):not(.replaying)'
    page.wait_for_selector(
        f".game:not(.scripted) {settled}, {settled}:not(:has([data-forced=last]))"
    )


def tap(page):
    before = turn(page)
    page.locator(CHOICES).first.click()
    moved_on(page, before)


def is_final(page):
    return page.get_by_role("heading", name="Final scores").is_visible()


def finish_round(page):
    while not page.locator(".summary").is_visible():
        tap(page)


def finish(page):
    while not is_final(page):
        tap(page)


def gather(pages, names=("Ann", "Bartholomew Montgomery", "李 🎉"), **options):
    """The first creates a table, and the others join it."""
    host = pages[0]
    for page, name in zip(pages, names, strict=False):
        choose_options(page, **options)
        if page is host:
            button(page, "Play with friends").click()
        else:
            page.goto(host.get_by_label("Invite link").input_value())
        page.get_by_label("Your name").fill(name)
        button(page, "Create table" if page is host else "Join table").click()
        expect(host.locator(".seating")).to_contain_text(name)


def assert_accessible(page):
    """No violation of any axe-core rule, and nothing to scroll sideways."""
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
