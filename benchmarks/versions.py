"""Expert's time and moves beside another checkout's: `python -m benchmarks.versions ../release`.

Each runs this file in a process of its own, so it uses only names that every release has.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from game.engine import Card, Options, Round, deal, make_bot, parse_cards, parse_move, warm_up

ROOT = Path(__file__).resolve().parents[1]
OPTIONS = Options()
MATCHES = 3
SEED = 9001


def standards_match(random: Random) -> Iterator[dict[str, Any]]:
    for index in range(len(OPTIONS.hand_sizes)):
        position = opening = deal(OPTIONS, index, 0, random)
        while position.to_act is not None:
            position = position.after(make_bot("standard").choose(position.view(position.to_act)))
        yield {
            "hands": [" ".join(map(str, hand)) for hand in opening.hands],
            "turned": str(opening.turned),
            "dealer": opening.dealer,
            "moves": [str(move) for _, move in position.history],
        }


def experts_choices(match: list[dict[str, Any]]) -> Iterator[tuple[str, float]]:
    """Wherever there was a choice, Expert's and its processor time in milliseconds."""
    earlier: list[Round] = []
    for played in match:
        hands, turned = map(parse_cards, played["hands"]), Card.parse(played["turned"])
        position = Round.from_deal(hands, turned, played["dealer"], OPTIONS)
        for move in played["moves"]:
            if len(position.legal_moves()) > 1:
                view, started = position.view(position.to_act or 0), time.process_time()
                choice = make_bot("expert", 1, earlier).choose(view)
                yield str(choice), 1000 * (time.process_time() - started)
            position = position.after(parse_move(move))
        earlier.append(position)


def compare(other: Path) -> Iterator[str]:
    random = Random(SEED)
    matches = json.dumps([list(standards_match(random)) for _ in range(MATCHES)])
    chosen = []
    for checkout in (other, ROOT):
        output = subprocess.check_output(
            [sys.executable, "-P", __file__],
            input=matches.encode(),
            env=os.environ | {"PYTHONPATH": str(checkout)},
        )
        moves, times = zip(*json.loads(output), strict=True)
        chosen.append(moves)
        yield f"{checkout}: mean {np.mean(times):.1f} ms, 99% within {np.percentile(times, 99):.1f}"
    same = [ours == theirs for ours, theirs in zip(*chosen, strict=True)]
    yield f"the same move in {sum(same)} of {len(same)} positions"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    other = parser.parse_args().checkout.resolve()
    if not (other / "game/engine").is_dir():
        parser.error(f"{other} has no game/engine")
    for line in compare(other):
        print(line, flush=True)


if __name__ == "__main__" and __package__:
    main()
elif __name__ == "__main__":  # run by `compare`, on one checkout's engine
    warm_up()
    print(json.dumps([each for match in json.load(sys.stdin) for each in experts_choices(match)]))
