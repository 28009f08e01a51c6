"""What a move costs in time and bytes, beside the baseline and a bare Django view."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from support.client import Player

from . import browser
from .sites import site, worker_megabytes
from .stopwatch import Stopwatch

MATCHES = 8


def run() -> Iterator[str]:
    with (
        site(DJANGO_SETTINGS_MODULE="benchmarks.bare.settings") as (server, _),
        site(baseline=True) as (old_server, _),
    ):
        by_round: dict[int, list[float]] = defaultdict(list)
        bare, old, sizes = [], [], []
        for _match in range(MATCHES):
            player = Player(server.url)
            page, stopwatch = player.start(), Stopwatch(player)
            old_player = Player(old_server.url)
            old_page, old_stopwatch = old_player.start(), Stopwatch(old_player)
            while not page.is_final:
                milliseconds, _size, old_page = old_stopwatch.send(*old_page.action())
                old.append(milliseconds)
                timed = stopwatch.send(*page.action())
                by_round[timed.page.round].append(timed.milliseconds)
                sizes.append(timed.size)
                bare.append(stopwatch.send("/bare/", {}).milliseconds)
                page = timed.page
        move = median(each for times in by_round.values() for each in times)
        first, last = median(by_round[1]), median(by_round[19])
        floor = median(bare)
        yield f"median move {move:.2f} ms, bare view {floor:.2f} ms: {move / floor:.2f}×"
        yield f"the baseline's median move {median(old):.2f} ms"
        yield f"round 1 {first:.2f} ms, round 19 {last:.2f} ms: {last / first:.2f}×"
        yield f"a move: median {median(sizes) / 1000:.1f} KB, largest {max(sizes) / 1000:.1f} KB"

        yield from browser.measure(server.url)

        player.start(level="expert")
        player.finish()
        yield f"workers after an Expert match: {worker_megabytes(server)} MB resident"
