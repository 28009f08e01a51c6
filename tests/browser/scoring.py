"""What a person does with a score card."""

import csv
import io

from playwright.sync_api import expect

from .taps import button

NAMES = ("Ann", "Bob", "Cy", "Di")


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def fill_in(page, names=NAMES):
    for number, name in enumerate(names, 1):
        if number > 7:
            button(page, "Add a player").click()
        page.get_by_label(f"Player {number}", exact=True).fill(name)


def start_card(page, names=NAMES, rules=""):
    page.goto(f"/keep-score/?{rules}")
    fill_in(page, names)
    button(page, "Start scoring").click()
    saved(page)
    return page


def keep_for_offline(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def saved(page):
    expect(page.locator("#sign")).to_have_text("Saved")


def enter(page, *numbers):
    for number in numbers:
        page.click(f"#number-{number}")


def heading(page, name):
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()


def open_watcher(page, watcher, site):
    saved(page)
    share = page.request.get(f"{page.url.split('?')[0]}share/").text()
    watcher.goto(f"{site.url}/scores/{share.split('/scores/')[1][:32]}/")
    return watcher


def stored(page):
    """The server's {(round, name): (bid, tricks)}, once the phone says that all is saved."""
    saved(page)
    text = page.request.get(f"{page.url.split('?')[0]}scores.csv").body().decode("utf-8-sig")
    return {
        (int(row["Round"]), row["Player"]): (number(row["Bid"]), number(row["Tricks"]))
        for row in csv.DictReader(io.StringIO(text))
        if row["Bid"] or row["Tricks"]
    }


def number(text):
    return int(text) if text else None


def bids(page, round_number=1):
    return {name: bid for (at, name), (bid, _) in stored(page).items() if at == round_number}


def totals(page):
    return page.locator("tfoot td")


def on_phone(page):
    return page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('keeper/'))")
