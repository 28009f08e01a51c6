import time

from playwright.sync_api import expect

from .taps import CHOICES, assert_accessible, button, gather, has_choice, is_final, tap, turn


def play(pages, until):
    deadline = time.monotonic() + 120
    while not until():
        assert time.monotonic() < deadline, "the table has stalled"
        for page in pages:
            # In this order, since a last card plays itself and may bring a summary at any moment.
            if page.locator(CHOICES).count() and not until() and not is_final(page):
                tap(page)


def in_round(page):
    return page.locator(".felt").is_visible()


def test_friends_finish_a_match_through_every_mishap(device, new_server):
    with new_server() as server:
        ann, bart, li = pages = [device(url=server.url) for _ in range(3)]
        gather(pages, largest_hand=4)
        button(ann, "Start match").click()
        for page in pages:
            page.wait_for_selector("#table")

        play(pages, until=lambda: has_choice(bart))
        expect(bart).to_have_title("Your turn · Oh Hell")
        hand = bart.inner_text(".hand")
        bart.reload()
        assert bart.inner_text(".hand") == hand

        li.context.set_offline(True)
        tap(bart)
        expect(li.get_by_text("Connection lost")).to_be_visible()
        li.context.set_offline(False)
        expect(li.locator("#table")).to_have_attribute("data-turn", str(turn(bart)))

        play(
            pages,
            until=lambda: turn(ann) > 30 and has_choice(li) and all(map(in_round, (ann, bart))),
        )
        table = li.url
        li.goto("about:blank")
        ann.get_by_role("button", name="Let a computer play for 李").click(timeout=60_000)
        expect(bart.locator(".absent")).to_contain_text("computer")
        play([ann, bart], until=lambda: turn(ann) > 50)
        li.goto(table)
        play(pages, until=lambda: has_choice(li) and not ann.locator(".absent").count())

        server.kill()
        server.start()
        play(pages, until=lambda: all(map(is_final, pages)))
        totals = [page.locator(".standings b").all_inner_texts() for page in pages]
        assert totals[0] == totals[1] == totals[2]

        for page in pages:
            button(page, "Play again").click()
        expect(ann.locator(".seating")).to_contain_text("李")
        expect(button(ann, "Start match")).to_be_visible()


def test_the_lobby(device):
    host, guest = device(permissions=["clipboard-read"]), device(color_scheme="dark")
    gather([host, guest])
    host.get_by_text("Change the options").click()
    host.get_by_label("Expert", exact=True).check()
    expect(guest.get_by_text("Computers play at Expert level")).to_be_visible()
    button(host, "Move Bartholomew Montgomery up").click()
    expect(guest.locator(".seating li").first).to_contain_text("Bartholomew")
    expect(host.get_by_label("Expert", exact=True)).to_be_visible()

    # As on a home network, where there is no HTTPS and so no clipboard API.
    host.evaluate("window.real = navigator.clipboard; delete Navigator.prototype.clipboard")
    button(host, "Invite").click()
    button(host, "Copy link").click()
    assert host.evaluate("real.readText()") == host.get_by_label("Invite link").input_value()

    assert_accessible(host)
    button(host, "Done").click()

    visitor = device()
    visitor.goto(host.get_by_label("Invite link").input_value())
    for page in (host, guest, visitor):
        assert_accessible(page)
    visitor.get_by_label("Your name").fill("Di")
    button(visitor, "Join table").dblclick(delay=20)
    expect(host.locator(".seating b")).to_have_count(3)
    button(visitor, "Leave the table").click()
    expect(button(visitor, "Play")).to_be_visible()
    expect(host.locator(".seating b")).to_have_count(2)
    button(host, "Remove Bartholomew Montgomery").click()
    button(host, "Yes, remove Bartholomew Montgomery").click()
    expect(guest.get_by_role("heading", name="The host removed you")).to_be_visible()
