"""How long each player takes over the same positions, on one core."""

import time
from collections.abc import Iterator
from random import Random

import numpy as np

from game.engine import Options, Round, deal, warm_up

from .arena import HELD_OUT_SEED, player

MATCHES = {"standard": 3, "peeking-ismcts": 1}
"""By the table's own player. Expert has more to think about among peekers."""


def real_choices(matches: int, table: str = "standard") -> Iterator[tuple[Round, list[Round]]]:
    """Each position with a choice in matches at one `table`, and the rounds before it."""
    options, random, resident = Options(), Random(HELD_OUT_SEED), player(table)
    for _ in range(matches):
        finished: list[Round] = []
        for index in range(len(options.hand_sizes)):
            position = deal(options, index, 0, random)
            while position.to_act is not None:
                if len(position.legal_moves()) > 1:
                    yield position, finished[:]
                position = position.after(resident(position))
            finished.append(position)


def run() -> Iterator[str]:
    warm_up()
    for table, matches in MATCHES.items():
        yield f"At a table of {table}:"
        yield from _compare(real_choices(matches, table))


def _compare(choices: Iterator[tuple[Round, list[Round]]]) -> Iterator[str]:
    times: dict[str, list[float]] = {"peeking-ismcts": [], "expert": [], "sampler": []}
    for position, earlier in choices:
        for name in times:
            started = time.perf_counter()
            player(name, earlier=earlier)(position)
            times[name].append(1000 * (time.perf_counter() - started))
    yardstick = np.mean(times["peeking-ismcts"])
    for name, taken in times.items():
        mean, slow = np.mean(taken[1:]), np.percentile(taken, 99)
        yield (
            f"{name}: mean {mean:.1f} ms ({mean / yardstick:.2f}× the peeking ISMCTS's), "
            f"99% within {slow:.1f} ms ({slow / yardstick:.2f}×), {len(taken)} decisions"
        )
