"""How long each player takes over the same positions, on one core."""

import time
from collections.abc import Iterator
from random import Random

import numpy as np

from game.engine import Options, Round, deal, warm_up

from .arena import HELD_OUT_SEED, player

MATCHES = 3


def real_choices(matches: int) -> list[Round]:
    """Every position with more than one legal move, from matches among Standards."""
    options, random, standard, found = Options(), Random(HELD_OUT_SEED), player("standard"), []
    for index in [*range(len(options.hand_sizes))] * matches:
        position = deal(options, index, 0, random)
        while position.to_act is not None:
            if len(position.legal_moves()) > 1:
                found.append(position)
            position = position.after(standard(position))
    return found


def run() -> Iterator[str]:
    warm_up()
    players = {name: player(name) for name in ("peeking-ismcts", "expert", "sampler")}
    times: dict[str, list[float]] = {name: [] for name in players}
    for position in real_choices(MATCHES):
        for name, choose in players.items():
            started = time.perf_counter()
            choose(position)
            times[name].append(1000 * (time.perf_counter() - started))
    yardstick = np.mean(times["peeking-ismcts"])
    for name, taken in times.items():
        mean, slow = np.mean(taken[1:]), np.percentile(taken, 99)
        yield (
            f"{name}: mean {mean:.1f} ms ({mean / yardstick:.2f}× the peeking ISMCTS's), "
            f"99% within {slow:.1f} ms ({slow / yardstick:.2f}×), {len(taken)} decisions"
        )
