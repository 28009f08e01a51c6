"""Three small networks of one design, evaluated one position at a time.

    view facts ─► trunk ─┬─► context + move facts ─► judge ─► a preference a move, in each style
                         └─► outlook ─► a forecast of the tricks over or under the bid

The policy has one style, its own, and only training reads its forecast. The rival model is slimmer,
has no forecast, and copies several kinds of player. The peeker model is its twin for a player who
knows the stock. `training/gradients.py` runs this backwards.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...compiled import Floats, Ints, Record, blank, compiled, inlined
from ...rules.laws import NONE
from . import features
from .table import MAX_HAND, MAX_MOVES, distinct_moves

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
STYLE_COUNT = 6
SELF, SAMPLER, TREE_SEARCH, STANDARD, EASY, STRANGER = range(STYLE_COUNT)
"""The players that the rival model copies, and a sensible one who is none of them.

`SELF` is the policy.
"""
PEEKERS = STYLE_COUNT
"""Players who know the stock. They have a model of their own, and not a style in this one."""
RIVAL_TEMPERATURE = 0.8
"""Playing from the rival model's odds as they stand would add its own doubts as blunders."""
MISSES = 2 * MAX_HAND + 1
"""Forecast outputs, one for each difference between tricks and bid. One more values a hand
that has yet to bid, as a baseline for training."""
FORECASTS = 40  # rounded up to a multiple of eight, which vectorises


class Design(NamedTuple):
    weights: np.dtype[Any]
    mind: np.dtype[Any]
    """Working space and results, so that an evaluation allocates nothing."""


def design(
    trunk: int, context: int, judge: int, styles: int, outlook: int = 0, specialists: bool = False
) -> Design:
    """With `specialists`, each situation has a context layer of its own, and each role a judge.

    Only one of them is used at a time, so the network knows more and is no slower.
    """
    contexts, judges = (features.SITUATIONS, features.ROLES) if specialists else (1, 1)
    layers = {
        "view_rows": (features.VIEW_ROWS, trunk),
        "scoring": (features.SCORING_FACTS, trunk),
        "trunk_bias": (trunk,),
        "context": (contexts, trunk, context),
        "context_bias": (contexts, context),
        "move_rows": (features.MOVE_ROWS, context),
        "judge": (judges, context, judge),
        "judge_bias": (judges, judge),
        "preference": (styles, judge),
    }
    if outlook:
        layers["outlook"], layers["outlook_bias"] = (trunk, outlook), (outlook,)
        layers["forecast"], layers["forecast_bias"] = (outlook, FORECASTS), (FORECASTS,)
    mind = [
        ("company", np.int32),
        ("base", np.float32, (trunk,)),
        ("trunk", np.float32, (trunk,)),
        ("context", np.float32, (context,)),
        ("move", np.float32, (MAX_MOVES, context)),
        ("judge", np.float32, (MAX_MOVES, judge)),
        ("outlook", np.float32, (outlook,)),
        ("forecast", np.float32, (FORECASTS,)),
        ("ones", np.float32, (features.MAX_VIEW_FACTS,)),
        ("levels", np.float32, (trunk,)),
        ("active", np.uint32, (trunk,)),
        ("view_facts", np.uint32, (features.MAX_VIEW_FACTS,)),
        ("view_fact_count", np.int32),
        ("move_facts", np.uint32, (MAX_MOVES, features.MAX_MOVE_FACTS)),
        ("move_fact_counts", np.int32, (MAX_MOVES,)),
        ("situation", np.uint32),
        ("roles", np.uint32, (MAX_MOVES,)),
        ("moves", np.int32, (MAX_MOVES,)),
        ("found", np.int32),
        ("odds", np.float32, (MAX_MOVES,)),  # of each move
        ("trick_odds", np.float32, (MAX_MOVES,)),  # of each final number of tricks
    ]
    weights = [(name, np.float32, shape) for name, shape in layers.items()]
    return Design(np.dtype(weights), np.dtype(mind))


POLICY = design(trunk=160, context=96, judge=32, styles=1, outlook=40)
RIVALS = design(trunk=64, context=48, judge=24, styles=STYLE_COUNT, specialists=True)


class Networks(NamedTuple):
    policy: Record
    rivals: Record
    peekers: Record


@cache
def load_weights(path: Path = WEIGHTS_FILE) -> Networks:
    networks = Networks(blank(POLICY.weights), blank(RIVALS.weights), blank(RIVALS.weights))
    with np.load(path) as stored:
        for key in stored:
            network, layer = key.split(".")
            getattr(networks, network)[layer] = stored[key]
    return networks


@compiled
def attune(weights: Record, mind: Record, payoffs: Floats, company: int = NONE) -> None:
    """Prepare `mind` for a round. The scoring's share of the trunk is the same throughout."""
    mind.company = company
    facts = features.describe_scoring(payoffs)
    for fact in range(features.MAX_VIEW_FACTS):
        mind.ones[fact], mind.active[fact] = 1, fact
    _sum_rows(mind.base, weights.trunk_bias, weights.scoring, mind.active, facts, len(facts))


@inlined
def _sum_rows(
    out: Floats, start: Floats, weights: Floats, rows: Ints, scales: Floats, used: int
) -> None:
    """out = start + the scaled rows. Four at a time, to load and store `out` less often."""
    for unit in range(len(out)):
        out[unit] = start[unit]
    for i in range(0, used - 3, 4):
        row0, row1, row2, row3 = rows[i], rows[i + 1], rows[i + 2], rows[i + 3]
        a, b, c, d = scales[i], scales[i + 1], scales[i + 2], scales[i + 3]
        for unit in range(len(out)):
            out[unit] += (a * weights[row0, unit] + b * weights[row1, unit]) + (
                c * weights[row2, unit] + d * weights[row3, unit]
            )
    for i in range(used - used % 4, used):
        row0, a = rows[i], scales[i]
        for unit in range(len(out)):
            out[unit] += a * weights[row0, unit]


@inlined
def find_active(inputs: Floats, mind: Record) -> int:
    """List in `mind` the few inputs that relu leaves, and return how many there are."""
    used = np.uint32(0)
    for unit in range(len(inputs)):
        mind.active[used] = unit
        mind.levels[used] = inputs[unit]
        used = np.uint32(used + (inputs[unit] > 0))
    return int(used)


@inlined
def feed(out: Floats, bias: Floats, weights: Floats, inputs: Floats, mind: Record) -> None:
    """out = relu(inputs) @ weights + bias."""
    _sum_rows(out, bias, weights, mind.active, mind.levels, find_active(inputs, mind))


@compiled
def study(weights: Record, mind: Record, table: Record) -> int:
    """Fill `mind.moves` for the seat to act, judge them, and return how many there are."""
    found = mind.found = distinct_moves(table, mind.moves)
    if found == 1:
        return 1
    used = mind.view_fact_count = features.describe_view(table, mind.company, mind.view_facts)
    _sum_rows(mind.trunk, mind.base, weights.view_rows, mind.view_facts, mind.ones, used)
    layer = mind.situation = features.situation_of(table) % len(weights.context)
    feed(mind.context, weights.context_bias[layer], weights.context[layer], mind.trunk, mind)
    for place in range(found):
        facts, move = mind.move_facts[place], mind.move[place]
        used = features.describe_move(table, mind.moves[place], facts)
        mind.move_fact_counts[place] = used
        _sum_rows(move, mind.context, weights.move_rows, facts, mind.ones, used)
        role = mind.roles[place] = features.role_of(table, mind.moves[place]) % len(weights.judge)
        feed(mind.judge[place], weights.judge_bias[role], weights.judge[role], move, mind)
    return found


@inlined
def study_knowing(out_of_play: int, weights: Record, mind: Record, table: Record) -> int:
    """`study`, for a seat that alone knows some cards to be `out_of_play`."""
    shown = table.shown
    table.shown |= out_of_play
    found = study(weights, mind, table)
    table.shown = shown
    return found


@compiled
def weigh(weights: Record, mind: Record, style: int, temperature: float) -> None:
    """After `study`, fill `mind.odds` with each move's chance in one style."""
    if mind.found == 1:
        mind.odds[0] = 1
        return
    for place in range(mind.found):
        preference = np.float32(0)
        for unit in range(len(mind.judge[place])):
            level = max(mind.judge[place, unit], np.float32(0))
            preference += level * weights.preference[style, unit]
        mind.odds[place] = preference / temperature
    softmax(mind.odds, 0, mind.found)


@inlined
def softmax(values: Floats, start: int, stop: int) -> None:
    peak = values[start]
    for i in range(start, stop):
        peak = max(peak, values[i])
    total = np.float32(0)
    for i in range(start, stop):
        values[i] = np.exp(values[i] - peak)
        total += values[i]
    for i in range(start, stop):
        values[i] /= total


@inlined
def pick(odds: Floats, found: int, luck: float) -> int:
    """The place among the first `found` of `odds` that a uniform draw `luck` lands on."""
    for place in range(found - 1):
        luck -= odds[place]
        if luck < 0:
            return place
    return found - 1


@compiled
def favourite(mind: Record) -> int:
    """The place in `mind.moves` with the best odds."""
    best = 0
    for place in range(mind.found):
        best = place if mind.odds[place] > mind.odds[best] else best
    return best
