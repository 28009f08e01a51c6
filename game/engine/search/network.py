"""The learned policy and forecast, evaluated one position at a time.

    view facts ─► trunk ─┬─► context + move facts ─► judge ─► one preference a move
                         └─► outlook ─► a forecast of the tricks over or under the bid

Only training reads the forecast. `training/gradients.py` is the batched twin of this arithmetic.
"""

from functools import cache
from pathlib import Path

import numpy as np

from . import features
from .compiled import Floats, Ints, Record, blank, compiled, inlined
from .table import MAX_HAND, MAX_MOVES, distinct_moves

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
TRUNK, CONTEXT, JUDGE, OUTLOOK = 192, 96, 32, 64
MISSES = 2 * MAX_HAND + 1
"""Forecast outputs, one for each difference between tricks and bid. One more values a hand
that has yet to bid, as a baseline for training."""

NETWORK = np.dtype(
    [
        (name, np.float32, shape)
        for name, shape in {
            "view_rows": (features.VIEW_ROWS, TRUNK),
            "scoring": (features.SCORING_FACTS, TRUNK),
            "trunk_bias": (TRUNK,),
            "context": (TRUNK, CONTEXT),
            "context_bias": (CONTEXT,),
            "move_rows": (features.MOVE_ROWS, CONTEXT),
            "judge": (CONTEXT, JUDGE),
            "judge_bias": (JUDGE,),
            "preference": (JUDGE,),
            "outlook": (TRUNK, OUTLOOK),
            "outlook_bias": (OUTLOOK,),
            "forecast": (OUTLOOK, MISSES + 1),
            "forecast_bias": (MISSES + 1,),
        }.items()
    ]
)

# Working space and results, so that an evaluation allocates nothing.
MIND = np.dtype(
    [
        ("base", np.float32, (TRUNK,)),
        ("trunk", np.float32, (TRUNK,)),
        ("context", np.float32, (CONTEXT,)),
        ("move", np.float32, (CONTEXT,)),
        ("judge", np.float32, (JUDGE,)),
        ("outlook", np.float32, (OUTLOOK,)),
        ("forecast", np.float32, (MISSES + 1,)),
        ("ones", np.float32, (features.MAX_VIEW_FACTS,)),
        ("levels", np.float32, (TRUNK,)),
        ("active", np.uint32, (TRUNK,)),
        ("view_facts", np.uint32, (features.MAX_VIEW_FACTS,)),
        ("view_fact_count", np.int32),
        ("move_facts", np.uint32, (features.MOVE_FACTS,)),
        ("moves", np.int32, (MAX_MOVES,)),
        ("odds", np.float32, (MAX_MOVES,)),  # of each move, or of each number of tricks
    ]
)


@cache
def load_network(path: Path = WEIGHTS_FILE) -> Record:
    network = blank(NETWORK)
    with np.load(path) as stored:
        for name in NETWORK.names or ():
            network[name] = stored[name]
    return network


@compiled
def attune(network: Record, mind: Record, payoffs: Floats) -> None:
    """Prepare `mind` for a scoring, whose share of the trunk is the same all round."""
    facts = features.describe_scoring(payoffs)
    for unit in range(TRUNK):
        mind.base[unit] = network.trunk_bias[unit]
        for fact in range(features.SCORING_FACTS):
            mind.base[unit] += facts[fact] * network.scoring[fact, unit]
    for fact in range(features.MAX_VIEW_FACTS):
        mind.ones[fact] = 1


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
def _layer(out: Floats, bias: Floats, weights: Floats, inputs: Floats, mind: Record) -> None:
    """out = relu(inputs) @ weights + bias, skipping the many inputs that relu zeroes."""
    used = 0
    for unit in range(len(inputs)):
        mind.active[used] = unit
        mind.levels[used] = inputs[unit]
        used += inputs[unit] > 0
    _sum_rows(out, bias, weights, mind.active, mind.levels, used)


@compiled
def weigh_moves(network: Record, mind: Record, table: Record, temperature: float) -> int:
    """Fill `mind.moves` and `mind.odds` for the seat to act, and return how many there are."""
    found = distinct_moves(table, mind.moves)
    if found == 1:
        mind.odds[0] = 1
        return 1
    used = mind.view_fact_count = features.describe_view(table, mind.view_facts)
    _sum_rows(mind.trunk, mind.base, network.view_rows, mind.view_facts, mind.ones, used)
    _layer(mind.context, network.context_bias, network.context, mind.trunk, mind)
    for place in range(found):
        facts = mind.move_facts
        features.describe_move(table, mind.moves[place], facts)
        _sum_rows(mind.move, mind.context, network.move_rows, facts, mind.ones, len(facts))
        _layer(mind.judge, network.judge_bias, network.judge, mind.move, mind)
        preference = np.float32(0)
        for unit in range(JUDGE):
            preference += max(mind.judge[unit], np.float32(0)) * network.preference[unit]
        mind.odds[place] = preference / temperature
    _softmax(mind.odds, 0, found)
    return found


@compiled
def forecast_tricks(network: Record, mind: Record, table: Record) -> None:
    """After `weigh_moves`, fill `mind.odds` with the chance of each final number of tricks."""
    _layer(mind.outlook, network.outlook_bias, network.outlook, mind.trunk, mind)
    _layer(mind.forecast, network.forecast_bias, network.forecast, mind.outlook, mind)
    bid, taken = table.bids[table.to_act], table.taken[table.to_act]
    most = taken + table.tricks_left
    for tricks in range(MAX_MOVES):
        possible = not table.bidding and taken <= tricks <= most
        mind.odds[tricks] = mind.forecast[MAX_HAND + tricks - bid] if possible else 0
    _softmax(mind.odds, taken, most + 1)


@inlined
def _softmax(values: Floats, start: int, stop: int) -> None:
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
    """The place that a uniform draw `luck` lands on."""
    for place in range(found - 1):
        luck -= odds[place]
        if luck < 0:
            return place
    return found - 1
