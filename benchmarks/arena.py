"""Duplicate matches between computer players: `python -m benchmarks.arena expert sampler`.

Every deal is played once by the table's own players, and then once with the challenger in each
seat. The margin is what the challenger gains in a match over the player whose cards it holds.
"""

import argparse
import json
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np

from game.engine import Bot, Options, Round, deal, finish_round
from support.players import player

HELD_OUT_SEED = 9001
"""The deals of every published figure. Tune on any other seed."""
FEWEST_MATCHES = 8


class _Memoised:
    def __init__(self, bot: Bot) -> None:
        self.choose = cache(bot.choose)


def round_margins(openings: Sequence[Round], challenger: str, resident: str) -> Iterator[float]:
    """One match in each seat. A challenger remembers only the match that it is playing."""
    seats = range(openings[0].options.players)
    baseline: list[Round] = []
    matches: list[list[Round]] = [[] for _ in seats]
    for opening in openings:
        # Until the challenger departs from the resident's line, the other seats' moves are known.
        usual: Bot = _Memoised(player(resident, earlier=tuple(baseline)))
        baseline.append(finish_round(opening, [usual for _ in seats]))
        for seat, match in enumerate(matches):
            newcomer = player(challenger, earlier=tuple(match))
            match.append(finish_round(opening, [newcomer if s == seat else usual for s in seats]))
        yield statistics.fmean(matches[s][-1].scores()[s] - baseline[-1].scores()[s] for s in seats)


@dataclass(frozen=True)
class Margin:
    points: float
    interval: float
    """Half the width of the 95% interval."""
    deals: int
    """Matches' worth of deals, each played from every seat."""

    def __str__(self) -> str:
        return f"{self.points:+.1f} ± {self.interval:.1f} ({self.deals} matches a seat)"


def measure(
    challenger: str,
    resident: str,
    options: Options = Options(),
    within: float = 4.0,
    seed: int = HELD_OUT_SEED,
    matches: int | None = None,
    progress: Callable[[Margin], object] = lambda _: None,
) -> Margin:
    """Play so many `matches`, or else until the 95% interval is narrower than ±`within`."""
    rounds = range(len(options.hand_sizes))
    margins: list[list[float]] = []
    while True:
        random = Random(f"{seed} {len(margins)}")
        first_dealer = random.randrange(options.players)
        openings = [deal(options, index, first_dealer, random) for index in rounds]
        margins.append(list(round_margins(openings, challenger, resident)))
        if len(margins) >= FEWEST_MATCHES:
            # Each round is a fresh deal, so a match's variance is the sum of its rounds'.
            variance = np.var(margins, axis=0, ddof=1).sum() / len(margins)
            mean = np.mean(margins, axis=0).sum()
            margin = Margin(float(mean), float(1.96 * variance**0.5), len(margins))
            progress(margin)
            is_enough = len(margins) >= matches if matches else margin.interval <= within
            if is_enough:
                return margin


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("challenger")
    parser.add_argument("resident")
    parser.add_argument("--options", type=json.loads, default={}, help='such as {"players": 5}')
    parser.add_argument("--within", type=float, default=4.0)
    parser.add_argument("--matches", type=int, help="a fixed number, in place of --within")
    parser.add_argument("--seed", type=int, default=HELD_OUT_SEED)
    parser.add_argument("--progress", action="store_true")
    args = parser.parse_args()
    margin = measure(
        args.challenger,
        args.resident,
        Options(**args.options),
        args.within,
        args.seed,
        args.matches,
        progress=lambda so_far: args.progress and print("so far", so_far, flush=True),
    )
    print(f"{args.challenger} at a table of {args.resident} {args.options or ''}: {margin}")


if __name__ == "__main__":
    main()
