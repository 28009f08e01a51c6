"""Back-propagation, for one choice at a time, from the activations that `study` left in a mind.

Written out by hand because nearly all of the work is on sparse rows and the few units that relu
leaves active. A test checks it against finite differences.

`slopes` is a spare mind that holds the loss's slope at each activation, and `gradient` a spare
set of weights that sums its slope at each weight.
"""

import numpy as np

from game.engine.bots.expert.network import find_active
from game.engine.compiled import Floats, Ints, Record, compiled, inlined

NEGLIGIBLE = 1e-6
"""Moves with less slope than this are skipped. A looser limit makes the weights drift."""


@inlined
def _add(total: Floats, term: Floats) -> None:
    for unit in range(len(total)):
        total[unit] += term[unit]


@inlined
def _add_to_rows(gradient: Floats, rows: Ints, used: int, term: Floats) -> None:
    for fact in range(used):
        row = rows[fact]
        for unit in range(len(term)):
            gradient[row, unit] += term[unit]


@inlined
def _clear(values: Floats) -> None:
    for unit in range(len(values)):
        values[unit] = 0


@inlined
def _back_through(
    weights: Floats, gradient: Floats, inputs: Floats, d_in: Floats, d_out: Floats, slopes: Record
) -> None:
    """For out = relu(inputs) @ weights, add to `gradient` and `d_in`."""
    for index in range(find_active(inputs, slopes)):
        row, level = slopes.active[index], slopes.levels[index]
        total = np.float32(0)
        for unit in range(len(d_out)):
            total += weights[row, unit] * d_out[unit]
            gradient[row, unit] += level * d_out[unit]
        d_in[row] += total


@compiled
def back_from_moves(
    weights: Record, gradient: Record, mind: Record, slopes: Record, style: int
) -> None:
    """From the slope at each move's preference, in `slopes.odds`, back to the trunk."""
    _clear(slopes.trunk)
    _clear(slopes.context)
    d_judge, d_move = slopes.judge[0], slopes.move[0]
    is_moved = False
    for place in range(mind.found):
        slope = slopes.odds[place]
        if abs(slope) < NEGLIGIBLE:
            continue
        is_moved = True
        for unit in range(len(d_judge)):
            level = max(mind.judge[place, unit], np.float32(0))
            gradient.preference[style, unit] += slope * level
            d_judge[unit] = slope * weights.preference[style, unit] * (level > 0)
        role = mind.roles[place]
        _add(gradient.judge_bias[role], d_judge)
        _clear(d_move)
        judge, judge_gradient = weights.judge[role], gradient.judge[role]
        _back_through(judge, judge_gradient, mind.move[place], d_move, d_judge, slopes)
        facts, used = mind.move_facts[place], mind.move_fact_counts[place]
        _add_to_rows(gradient.move_rows, facts, used, d_move)
        _add(slopes.context, d_move)
    if is_moved:
        _add(gradient.context_bias[mind.situation], slopes.context)
        layer, layer_gradient = weights.context[mind.situation], gradient.context[mind.situation]
        _back_through(layer, layer_gradient, mind.trunk, slopes.trunk, slopes.context, slopes)


@compiled
def back_from_forecast(weights: Record, gradient: Record, mind: Record, slopes: Record) -> None:
    """After `back_from_moves`, the same from `slopes.forecast`."""
    _clear(slopes.outlook)
    _add(gradient.forecast_bias, slopes.forecast)
    _back_through(
        weights.forecast, gradient.forecast, mind.outlook, slopes.outlook, slopes.forecast, slopes
    )
    _add(gradient.outlook_bias, slopes.outlook)
    _back_through(
        weights.outlook, gradient.outlook, mind.trunk, slopes.trunk, slopes.outlook, slopes
    )


@compiled
def back_from_trunk(gradient: Record, mind: Record, slopes: Record, scoring: Floats) -> None:
    """The last step, from the trunk to the facts."""
    _add(gradient.trunk_bias, slopes.trunk)
    _add_to_rows(gradient.view_rows, mind.view_facts, mind.view_fact_count, slopes.trunk)
    for fact, level in enumerate(scoring):
        for unit in range(len(slopes.trunk)):
            gradient.scoring[fact, unit] += level * slopes.trunk[unit]
