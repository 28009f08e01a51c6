"""Whether the coach's figures can be believed."""

import time
from collections.abc import Iterator
from random import Random

import numpy as np

from game.engine import LEVELS, Options, Phase, Round, advise, deal, finish_round, made_bid, warm_up
from game.engine.coach.grading import Grade, GradedChoice, grade_choices
from support.players import player

from .arena import HELD_OUT_SEED
from .thinking import real_choices

BIDS = 5000
GRADED_MATCHES = 8
OPTIONS = Options()
ROUNDS = len(OPTIONS.hand_sizes)


def _openings(count: int) -> Iterator[tuple[Round, list[Round]]]:
    """Each deal, and its match's finished rounds, which the caller adds to."""
    random = Random(HELD_OUT_SEED)
    for n in range(count):
        if n % ROUNDS == 0:
            earlier: list[Round] = []
        yield deal(OPTIONS, n % ROUNDS, random.randrange(4), random), earlier


def _review(opening: Round, finished: Round, earlier: list[Round]) -> list[GradedChoice]:
    positions = [opening]
    for _, move in finished.history:
        positions.append(positions[-1].after(move))
    return list(grade_choices(positions, seat=0, earlier=earlier))


def calibration() -> Iterator[str]:
    stated, made = [], []
    for position, earlier in _openings(BIDS // OPTIONS.players):
        bidders = []
        while position.phase is Phase.BIDDING and position.to_act is not None:
            best = advise(position.view(position.to_act), seed=2, earlier=earlier)[0]
            bidders.append(position.to_act)
            stated.append(best.chance)
            position = position.after(best.move)
        position = finish_round(position, [player("expert", 2, earlier)] * OPTIONS.players)
        earlier.append(position)
        made += [made_bid(position.bids[seat] or 0, position.taken[seat]) for seat in bidders]
    ordered = np.array([stated, made])[:, np.argsort(stated)]
    groups = [100 * group.mean(axis=1) for group in np.array_split(ordered, 5, axis=1)]
    yield "stated → made: " + ", ".join(f"{said:.1f} → {real:.1f}" for said, real in groups)
    gap = np.mean([abs(said - real) for said, real in groups])
    yield f"mean gap {gap:.1f} points over {len(stated)} bids"


def grading() -> Iterator[str]:
    for level in LEVELS:
        choices = []
        for opening, earlier in _openings(GRADED_MATCHES * ROUNDS):
            finished = finish_round(opening, [player(level, 2, earlier), *[player("standard")] * 3])
            choices += _review(opening, finished, earlier)
            earlier.append(finished)
        cost = sum(choice.cost for choice in choices) / GRADED_MATCHES
        mistakes = sum(choice.grade is Grade.MISTAKE for choice in choices) / len(choices)
        yield f"{level}: gives up {cost:.1f} a match, {mistakes:.2%} mistakes in {len(choices)}"


def speed() -> Iterator[str]:
    positions = list(real_choices(1))
    started = time.process_time()
    for position, earlier in positions:
        player("expert", earlier=earlier).choose(position.view(position.to_act or 0))
    decision = (time.process_time() - started) / len(positions)
    times = []
    for opening, earlier in _openings(10 * ROUNDS):
        finished = finish_round(opening, [player("standard")] * 4)
        if opening.hand_size == 10:
            started = time.process_time()
            _review(opening, finished, earlier)
            times.append((time.process_time() - started) / decision)
        earlier.append(finished)
    yield f"a ten-card review: mean {np.mean(times):.1f}, slowest {max(times):.1f} Expert decisions"


def run() -> Iterator[str]:
    warm_up()
    for measurement in (speed, grading, calibration):
        yield from measurement()
