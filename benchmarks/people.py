"""Expert beside recorded human play: `python -m benchmarks.people ROUNDS.jsonl`.

docs/benchmarks.md gives the file's format. It is only read, and nothing is trained on it.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.engine import (
    Card,
    Move,
    Options,
    Round,
    View,
    advise,
    made_bid,
    make_bot,
    parse_cards,
    parse_move,
)

SCORING = "rikiki"
"""Of those that Expert trained on, the most like the recorded players' own."""
SEED = 1
GROUPS = 4


class Choice(NamedTuple):
    view: View
    move: Move
    earlier: tuple[Round, ...]
    finished: Round


def peoples_choices(lines: Iterable[str]) -> Iterator[Choice]:
    """Every bid by a person, and every card for which they had another legal one."""
    games: dict[object, list[Round]] = defaultdict(list)
    for recorded in map(json.loads, filter(str.strip, lines)):
        hands, turned = list(map(parse_cards, recorded["hands"])), Card.parse(recorded["turned"])
        options = Options(players=len(hands), scoring=SCORING)
        position = Round.from_deal(hands, turned, recorded["dealer"], options)
        chosen = []
        for move in map(parse_move, recorded["moves"].split()):
            seat = position.to_act or 0
            is_forced = isinstance(move, Card) and len(position.legal_moves()) == 1
            if recorded["human"][seat] and not is_forced:
                chosen.append((position.view(seat), move))
            position = position.after(move)
        earlier = games[recorded["game"]]
        yield from (Choice(view, move, tuple(earlier), position) for view, move in chosen)
        earlier.append(position)


def report(choices: Iterable[Choice]) -> Iterator[str]:
    agreed: dict[str, list[bool]] = {"bids": [], "cards": []}
    stated, made = [], []
    for view, move, earlier, finished in choices:
        experts = make_bot("expert", SEED, earlier).choose(view)
        agreed["cards" if isinstance(move, Card) else "bids"].append(experts == move)
        if not isinstance(move, Card):
            advice = advise(view, SEED, earlier=earlier)
            stated.append(next(each.chance for each in advice if each.move == move))
            made.append(made_bid(move, finished.taken[view.seat]))
    for kind, same in agreed.items():
        yield f"agrees with {np.mean(same):.1%} of {len(same)} {kind}"
    ordered = np.array([stated, made])[:, np.argsort(stated, kind="stable")]
    groups = [100 * group.mean(axis=1) for group in np.array_split(ordered, GROUPS, axis=1)]
    yield "stated → made: " + ", ".join(f"{said:.1f} → {real:.1f}" for said, real in groups)
    yield f"mean gap {np.mean([abs(said - real) for said, real in groups]):.1f} points"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=Path, help="one recorded round a line, in order of play")
    path = parser.parse_args().rounds
    try:
        choices = list(peoples_choices(path.read_text(encoding="utf-8").splitlines()))
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"cannot read rounds from {path}: {error!r}")
    if sum(not isinstance(choice.move, Card) for choice in choices) < GROUPS:
        parser.error(f"{path} has too few bids by people")
    for line in report(choices):
        print(line)


if __name__ == "__main__":
    main()
