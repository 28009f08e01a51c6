"""A whole evening of random taps over a signal that keeps failing."""

import random

import pytest
from playwright.sync_api import expect

from game.engine import Options
from game.engine.rules.scorekeeper import ScoreKeeper

from .scoring import enter, keep_for_offline, link, open_watcher, start_card, stored, totals
from .taps import button
from .weak_signal import Signal

NAMES = ("Ann", "Bob", "Cy")
HANDS = (3, 2, 1, 2, 3, 3, 2, 1, 2, 3, 3, 2, 1, 2, 3)
TAPS = 80
WEATHER = ({}, {"latency": 0.6}, {"is_cut": True}, {"loses_replies": True})


@pytest.fixture(scope="module")
def server(new_server):
    with new_server() as server:
        yield server


def any_value(rng, keeper, cell):
    values = [each for each in keeper.numbers(cell.round_index) if each != keeper.barred_bid(cell)]
    return rng.choice([each for each in values if each != keeper.entry(cell)] or [None])


def play_on(rng, page, keeper):
    cell = keeper.next_cell(keeper.current)
    if cell is None or keeper.miscount(keeper.current):
        return None
    value = any_value(rng, keeper, cell)
    if cell.column == "tricks":
        tricks = keeper.entries(cell.round_index, "tricks")
        left = HANDS[cell.round_index] - sum(filter(None, tricks))
        value = left if tricks.count(None) == 1 else rng.randint(0, left)
    enter(page, value)
    return keeper.enter(cell, value)


def correct(rng, page, keeper):
    index = rng.choice(keeper.open_rounds[:-1])
    cell = rng.choice(keeper.cells(index))
    value = (
        any_value(rng, keeper, cell) if keeper.entry(cell) is None or rng.random() < 0.7 else None
    )
    if value == keeper.entry(cell):
        return None
    link(page, f"Correct round {index + 1}").last.click()
    page.click(f"#{cell.column}-{cell.player}")
    button(page, "Clear").click() if value is None else enter(page, value)
    return keeper.enter(cell, value)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_phone_the_server_and_the_watcher_end_equal_to_the_taps(device, server, seed):
    rng = random.Random(seed)
    history = [ScoreKeeper(Options(players=3, hands=HANDS, scoring="rikiki"), (0, 1, 2))]
    with Signal(server) as signal:
        rules = f"scoring=rikiki&hands={'+'.join(map(str, HANDS))}"
        page = start_card(device(url=signal.url), NAMES, rules)
        keep_for_offline(page)
        watcher = open_watcher(page, device(), server)
        for tap in range(TAPS):
            if tap % 5 == 0:
                signal.restore()
                vars(signal).update(rng.choice(WEATHER))
            if tap == TAPS // 2 and seed == 1:
                server.kill()
            if tap == TAPS // 2 + 12 and seed == 1:
                server.start()
            if rng.random() < 0.08:
                page.reload()
            keeper, roll = history[-1], rng.random()
            if roll < 0.17 and len(history) > 1:
                button(page, "Undo").click()
                history.pop()
            elif changed := (correct if roll < 0.3 and keeper.current else play_on)(
                rng, page, keeper
            ):
                history.append(changed)
            if link(page, "Done correcting").count():
                link(page, "Done correcting").click()
        signal.restore()

        keeper = history[-1]
        lines = [keeper.line(index) for index in range(len(keeper.results))]
        entries = {
            (number, name): (line.bids[player], line.tricks[player])
            for number, line in enumerate(lines, 1)
            for player, name in enumerate(NAMES)
        }
        assert keeper.current >= 4
        assert stored(page) == {key: pair for key, pair in entries.items() if pair != (None, None)}
        boxes = [f"{tricks}/{bid}".replace("None", "–") for bid, tricks in entries.values()]
        for screen in (page, watcher):
            expect(screen.locator(".sheet td small")).to_have_text(boxes)
            expect(totals(screen)).to_have_text(
                [str(n).replace("-", "−") for n in keeper.totals[-1]]
            )
