"""Back-propagation, for one choice at a time, from the activations that `forward` left.

It is spelled out because nearly all of the work is on sparse rows and the few units that relu
leaves active. A test checks it against finite differences.

`gradients` has the layout of the activations, and holds the loss's derivative at each.
`d_weights` has the layout of the weights, and sums the derivative at each.
"""

import numpy as np

from game.engine.bots.compiled.bits import lowest
from game.engine.bots.compiled.jit import Floats, Ints, Record, compiled, inlined

NEGLIGIBLE = 1e-6
"""Moves with a smaller derivative are skipped. A looser limit makes the weights drift."""


@inlined
def _add(total: Floats, term: Floats) -> None:
    for unit in range(len(total)):
        total[unit] += term[unit]


@inlined
def _add_to_rows(d_embeddings: Floats, rows: Ints, used: int, term: Floats) -> None:
    for feature in range(used):
        row = rows[feature]
        for unit in range(len(term)):
            d_embeddings[row, unit] += term[unit]


@inlined
def _clear(values: Floats) -> None:
    for unit in range(len(values)):
        values[unit] = 0


@inlined
def _back_through(
    layer: Floats, d_layer: Floats, inputs: Floats, d_in: Floats, d_out: Floats
) -> None:
    """For out = relu(inputs) @ layer, add to `d_layer` and `d_in`."""
    for first in range(0, len(inputs), 64):
        active = 0  # a bit mask, as in `dense`: a branch for each input would be hard to predict
        for bit in range(min(64, len(inputs) - first)):
            active |= (inputs[first + bit] > 0) << bit
        while active:
            row = first + lowest(active)
            level, total = inputs[row], np.float32(0)
            for unit in range(len(d_out)):
                total += layer[row, unit] * d_out[unit]
                d_layer[row, unit] += level * d_out[unit]
            d_in[row] += total
            active &= active - 1


@compiled
def back_from_moves(
    weights: Record, d_weights: Record, activations: Record, gradients: Record, style: int
) -> None:
    """From the derivative at each move's logit, in `gradients.probabilities`, to the trunk."""
    d_trunk, d_context = gradients.trunk, gradients.context
    d_head, d_move = gradients.head[0], gradients.move[0]
    _clear(d_trunk)
    _clear(d_context)
    is_moved = False
    for index in range(activations.move_count):
        d_logit = gradients.probabilities[index]
        if abs(d_logit) < NEGLIGIBLE:
            continue
        is_moved = True
        for unit in range(len(d_head)):
            level = max(activations.head[index, unit], np.float32(0))
            d_weights.output[style, unit] += d_logit * level
            d_head[unit] = d_logit * weights.output[style, unit] * (level > 0)
        role, move = activations.roles[index], activations.move[index]
        _add(d_weights.head_bias[role], d_head)
        _clear(d_move)
        _back_through(weights.head[role], d_weights.head[role], move, d_move, d_head)
        rows, used = activations.move_features[index], activations.move_feature_counts[index]
        _add_to_rows(d_weights.move_embeddings, rows, used, d_move)
        _add(d_context, d_move)
    if is_moved:
        situation = activations.situation
        _add(d_weights.context_bias[situation], d_context)
        layer, d_layer = weights.context[situation], d_weights.context[situation]
        _back_through(layer, d_layer, activations.trunk, d_trunk, d_context)


@compiled
def back_from_value(
    weights: Record, d_weights: Record, activations: Record, gradients: Record
) -> None:
    """After `back_from_moves`, the same from `gradients.value_output`."""
    d_hidden, d_output = gradients.value_hidden, gradients.value_output
    _clear(d_hidden)
    _add(d_weights.value_output_bias, d_output)
    layer, d_layer = weights.value_output, d_weights.value_output
    _back_through(layer, d_layer, activations.value_hidden, d_hidden, d_output)
    _add(d_weights.value_hidden_bias, d_hidden)
    first, d_first = weights.value_hidden, d_weights.value_hidden
    _back_through(first, d_first, activations.trunk, gradients.trunk, d_hidden)


@compiled
def back_from_trunk(
    d_weights: Record, activations: Record, gradients: Record, scoring: Floats
) -> None:
    """The last step, from the trunk to the features."""
    _add(d_weights.trunk_bias, gradients.trunk)
    rows, used = activations.view_features, activations.view_feature_count
    _add_to_rows(d_weights.view_embeddings, rows, used, gradients.trunk)
    for feature, level in enumerate(scoring):
        for unit in range(len(gradients.trunk)):
            d_weights.scoring[feature, unit] += level * gradients.trunk[unit]
