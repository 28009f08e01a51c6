"""Whether the coach's figures can be believed."""

import time
from collections.abc import Iterator
from random import Random

import numpy as np

from game.engine import LEVELS, Options, Phase, Round, advise, deal, warm_up
from game.engine.grading import Grade, GradedChoice, grade_choices

from .arena import HELD_OUT_SEED, play_round, player
from .thinking import real_choices

BIDS = 5000
GRADED_MATCHES = 8
OPTIONS = Options()
ROUNDS = len(OPTIONS.hand_sizes)


def _openings(count: int) -> list[Round]:
    random = Random(HELD_OUT_SEED)
    return [deal(OPTIONS, n % ROUNDS, random.randrange(4), random) for n in range(count)]


def _review(opening: Round, finished: Round) -> list[GradedChoice]:
    positions = [opening]
    for _, move in finished.history:
        positions.append(positions[-1].after(move))
    return list(grade_choices(positions, seat=0))


def calibration() -> Iterator[str]:
    expert, stated, made = player("expert", seed=2), [], []
    for position in _openings(BIDS // OPTIONS.players):
        bidders = []
        while position.phase is Phase.BIDDING and position.to_act is not None:
            best = advise(position.view(position.to_act), seed=2)[0]
            bidders.append(position.to_act)
            stated.append(best.chance)
            position = position.after(best.move)
        position = play_round(position, [expert] * OPTIONS.players)
        made += [position.bids[seat] == position.taken[seat] for seat in bidders]
    ordered = np.array([stated, made])[:, np.argsort(stated)]
    groups = [100 * group.mean(axis=1) for group in np.array_split(ordered, 5, axis=1)]
    yield "stated → made: " + ", ".join(f"{said:.1f} → {real:.1f}" for said, real in groups)
    gap = np.mean([abs(said - real) for said, real in groups])
    yield f"mean gap {gap:.1f} points over {len(stated)} bids"


def grading() -> Iterator[str]:
    for level in LEVELS:
        table = [player(level, seed=2), *[player("standard")] * 3]
        openings = _openings(GRADED_MATCHES * ROUNDS)
        choices = [c for each in openings for c in _review(each, play_round(each, table))]
        cost = sum(choice.cost for choice in choices) / GRADED_MATCHES
        mistakes = sum(choice.grade is Grade.MISTAKE for choice in choices) / len(choices)
        yield f"{level}: gives up {cost:.1f} a match, {mistakes:.2%} mistakes in {len(choices)}"


def speed() -> Iterator[str]:
    expert, positions = player("expert"), real_choices(1)
    started = time.process_time()
    for position in positions:
        expert(position)
    decision = (time.process_time() - started) / len(positions)
    times = []
    for opening in _openings(20 * ROUNDS)[::ROUNDS]:
        finished = play_round(opening, [player("standard")] * 4)
        started = time.process_time()
        _review(opening, finished)
        times.append((time.process_time() - started) / decision)
    yield f"a ten-card review: mean {np.mean(times):.1f}, slowest {max(times):.1f} Expert decisions"


def run() -> Iterator[str]:
    warm_up()
    for measurement in (speed, grading, calibration):
        yield from measurement()
