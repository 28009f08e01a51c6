"""Home and Options lead to the match that the player means."""

from playwright.sync_api import expect

from .taps import button, finish_round, start


def test_continue_after_back_opens_the_running_match(page):
    start(page, largest_hand=1)
    replaced = page.url
    page.goto("/")
    button(page, "Play").click()
    button(page, "Start a new match").click()
    page.wait_for_url("**/match/*/")
    running = page.url
    assert running != replaced
    page.go_back()
    button(page, "Continue match").click()
    expect(page).to_have_url(running)


def test_home_names_the_round_that_continue_leads_to(page):
    start(page, sequence="up", largest_hand=2)
    finish_round(page)
    page.goto("/")
    expect(page.locator(".resume")).to_contain_text("Round 1 of 2")
    button(page, "Continue match").click()
    button(page, "Next round").click()
    expect(page.get_by_text("Round 2 of 2").first).to_be_attached()
    page.goto("/")
    expect(page.locator(".resume")).to_contain_text("Round 2 of 2")


def test_options_and_rules_lead_back_to_the_match(page):
    start(page, sequence="up", largest_hand=2)
    table = page.url
    for first, then in (("Options", "Rules"), ("Rules", "Options")):
        button(page, "Menu").click()
        page.get_by_role("link", name=first, exact=True).click()
        page.wait_for_url(f"**/{first.lower()}/*")
        page.get_by_role("link", name=then, exact=True).click()
        page.wait_for_url(f"**/{then.lower()}/*")
        page.get_by_role("link", name="Back to the match").click()
        expect(page).to_have_url(table)
