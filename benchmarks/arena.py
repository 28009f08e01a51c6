"""Duplicate matches between computer players: `python -m benchmarks.arena expert sampler`.

Every deal is played once by the table's own players, and then once with the challenger in each
seat. The margin is what the challenger gains in a match over the player whose cards it holds.
"""

import argparse
import json
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Self

import numpy as np

from game.engine import Bot, Options, Round, deal, finish_round
from game.engine.bots.compiled.jit import Floats
from support.players import player

HELD_OUT_SEED = 9001
"""The deals of every published margin. Tune on any other seed."""


class _Memoised:
    def __init__(self, bot: Bot) -> None:
        self.choose = cache(bot.choose)


def _round_margins(
    openings: Sequence[Round], challengers: Sequence[str], residents: Sequence[str]
) -> Iterator[list[float]]:
    """One match in each seat. A challenger remembers only the match that it is playing."""
    seats, baseline = range(len(residents)), list[Round]()
    matches: dict[str, list[list[Round]]] = {name: [[] for _ in seats] for name in challengers}
    for opening in openings:
        # Until the challenger departs from the resident's line, the other seats' moves are known.
        usual: list[Bot] = [_Memoised(player(name, earlier=tuple(baseline))) for name in residents]
        baseline.append(finish_round(opening, usual))
        for name in challengers:
            for seat, match in enumerate(matches[name]):
                bots = [*usual[:seat], player(name, earlier=tuple(match)), *usual[seat + 1 :]]
                match.append(finish_round(opening, bots))
        yield [
            statistics.fmean(own[s][-1].scores()[s] - baseline[-1].scores()[s] for s in seats)
            for own in matches.values()
        ]


def play(
    challengers: Sequence[str], table: str, options: Options, number: int, seed: int = HELD_OUT_SEED
) -> list[list[float]]:
    """The margins in one match's deals, by round and challenger. `a+b+c` is a mixed `table`."""
    random, kinds = Random(f"{seed} {number}"), table.split("+")
    first_dealer = random.randrange(options.players)
    openings = [deal(options, i, first_dealer, random) for i in range(len(options.hand_sizes))]
    random.shuffle(kinds)
    residents = [kinds[seat % len(kinds)] for seat in range(options.players)]
    return list(_round_margins(openings, challengers, residents))


@dataclass(frozen=True)
class Margin:
    points: float
    interval: float
    """Half the width of the 95% interval."""

    @classmethod
    def of(cls, by_match_and_round: Floats) -> Self:
        # Each round is a fresh deal, so a match's variance is the sum of its rounds'.
        variance = by_match_and_round.var(axis=0, ddof=1).sum() / len(by_match_and_round)
        return cls(float(by_match_and_round.mean(axis=0).sum()), float(1.96 * variance**0.5))

    def __str__(self) -> str:
        return f"{self.points:+.1f} ± {self.interval:.1f}"


def describe(challengers: Sequence[str], played: Sequence[list[list[float]]]) -> str:
    """Each challenger's margin, and the first one's lead over each other on the same deals."""
    margins = np.array(played).transpose(2, 0, 1)
    parts = [f"{name} {Margin.of(own)}" for name, own in zip(challengers, margins, strict=True)]
    parts += [f"lead {Margin.of(margins[0] - other)}" for other in margins[1:]]
    return f"{', '.join(parts)} ({len(played)} matches a seat)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("challengers", nargs="+")
    parser.add_argument("table")
    parser.add_argument("--options", type=json.loads, default={}, help='such as {"players": 5}')
    parser.add_argument("--matches", type=int, default=24)
    parser.add_argument("--seed", type=int, default=HELD_OUT_SEED)
    args = parser.parse_args()
    options = Options(**args.options)
    played = [
        play(args.challengers, args.table, options, number, args.seed)
        for number in range(args.matches)
    ]
    print(f"at a table of {args.table}: {describe(args.challengers, played)}")


if __name__ == "__main__":
    main()
