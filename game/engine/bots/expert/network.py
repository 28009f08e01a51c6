"""Two small networks of one architecture, evaluated one position at a time.

    view features ─► trunk ─► context + move features ─► head ─► a logit a move, in each style

The policy has one style, its own. The rival model is slimmer, and imitates several kinds of
player. `training/backprop.py` is the backward pass.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..compiled.bits import lowest
from ..compiled.jit import (
    Floats,
    Ints,
    Record,
    compiled,
    compiled_without_allocation,
    inlined,
    new_record,
)
from ..compiled.state import MAX_MOVES, distinct_moves
from ..compiled.vectors import (
    LANES,
    Vector,
    add_scaled,
    load,
    positive_bits,
    relu_dot,
    store,
    value_at,
)
from . import features

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
STYLE_COUNT = 6
POLICY_STYLE, SAMPLER, TREE_SEARCH, STANDARD, EASY, UNKNOWN_STYLE = range(STYLE_COUNT)
"""The players that the rival model imitates, and a sensible one who is none of them."""


class Architecture(NamedTuple):
    weights: np.dtype[Any]
    activations: np.dtype[Any]
    """Working space and results, so that an evaluation allocates nothing."""


def architecture(
    trunk: int, context: int, head: int, styles: int, routed: bool = False
) -> Architecture:
    """If `routed`, each situation has a context layer of its own, and each card's role a head.

    Only one of them is used at a time, so the network knows more and is no slower.
    """
    contexts, heads = (features.SITUATIONS, features.ROLES) if routed else (1, 1)
    layers = {
        "view_embeddings": (features.VIEW_ROWS, trunk),
        "scoring": (features.SCORING_FEATURES, trunk),
        "trunk_bias": (trunk,),
        "context": (contexts, trunk, context),
        "context_bias": (contexts, context),
        "move_embeddings": (features.MOVE_ROWS, context),
        "head": (heads, context, head),
        "head_bias": (heads, head),
        "output": (styles, head),
    }
    activations = [
        ("base", np.float32, (trunk,)),
        ("trunk", np.float32, (trunk,)),
        ("context", np.float32, (context,)),
        ("move", np.float32, (MAX_MOVES, context)),
        ("head", np.float32, (MAX_MOVES, head)),
        ("view_features", np.uint32, (features.MAX_VIEW_FEATURES,)),
        ("view_feature_count", np.int32),
        ("move_features", np.uint32, (MAX_MOVES, features.MAX_MOVE_FEATURES)),
        ("move_feature_counts", np.int32, (MAX_MOVES,)),
        ("situation", np.uint32),
        ("roles", np.uint32, (MAX_MOVES,)),
        ("moves", np.int32, (MAX_MOVES,)),
        ("move_count", np.int32),
        ("probabilities", np.float32, (MAX_MOVES,)),
    ]
    weights = [(name, np.float32, shape) for name, shape in layers.items()]
    return Architecture(np.dtype(weights), np.dtype(activations))


POLICY = architecture(trunk=160, context=96, head=32, styles=1)
RIVALS = architecture(trunk=64, context=48, head=24, styles=STYLE_COUNT, routed=True)


class Networks(NamedTuple):
    policy: Record
    rivals: Record


@cache
def load_weights(path: Path = WEIGHTS_FILE) -> Networks:
    networks = Networks(new_record(POLICY.weights), new_record(RIVALS.weights))
    with np.load(path) as stored:
        for key in stored:
            network, layer = key.split(".")
            getattr(networks, network)[layer] = stored[key]
    return networks


@compiled
def set_scoring(weights: Record, activations: Record, payoffs: Floats) -> None:
    """Prepare `activations` for a round. The scoring's share of the trunk stays the same."""
    base = load(weights.trunk_bias, 0)
    for row, value in enumerate(features.describe_scoring(payoffs)):
        base = add_scaled(base, value, load(weights.scoring, row))
    store(activations.base, 0, base)


@inlined
def _add_rows(total: Vector, embeddings: Floats, rows: Ints, used: int) -> Vector:
    for feature in range(used):
        total = add_scaled(total, 1, load(embeddings, rows[feature]))
    return total


@inlined
def dense(inputs: Floats, row: int, weights: Floats, biases: Floats, layer: int) -> Vector:
    """relu(inputs[row]) @ weights[layer] + biases[layer]. Relu leaves few inputs to visit."""
    width, total = inputs.shape[-1], load(biases, layer)
    for first in range(0, width, 64):
        active = 0
        for run in range(min(64, width - first) // LANES):
            active |= positive_bits(inputs, (row * width + first) // LANES + run) << run * LANES
        while active:
            unit = first + lowest(active)
            level = value_at(inputs, row * width + unit)
            total = add_scaled(total, level, load(weights, layer * width + unit))
            active &= active - 1
    return total


@compiled_without_allocation
def forward(weights: Record, out: Record, state: Record) -> int:
    """Fill the activations `out` for each move of the seat to act, and return how many."""
    found = out.move_count = distinct_moves(state, out.moves)
    if found == 1:
        return 1
    rows = out.view_features
    used = out.view_feature_count = features.describe_view(state, rows)
    store(out.trunk, 0, _add_rows(load(out.base, 0), weights.view_embeddings, rows, used))
    layer = out.situation = features.situation_of(state) % len(weights.context)
    store(out.context, 0, dense(out.trunk, 0, weights.context, weights.context_bias, layer))
    for index in range(found):
        move_rows = out.move_features[index]
        used = features.describe_move(state, out.moves[index], move_rows)
        out.move_feature_counts[index] = used
        out.roles[index] = features.role_of(state, out.moves[index]) % len(weights.head)
    # In separate loops, the processor can fetch one move's rows while it adds up another's.
    for index in range(found):
        move_rows, used = out.move_features[index], out.move_feature_counts[index]
        move = _add_rows(load(out.context, 0), weights.move_embeddings, move_rows, used)
        store(out.move, index, move)
    for index in range(found):
        role = out.roles[index]
        store(out.head, index, dense(out.move, index, weights.head, weights.head_bias, role))
    return found


@inlined
def logit(weights: Record, activations: Record, style: int, index: int) -> float:
    """After `forward` has found more than one move, that of the move at `index`."""
    value: float = relu_dot(load(activations.head, index), load(weights.output, style))
    return value


@compiled_without_allocation
def move_probabilities(
    weights: Record, activations: Record, style: int, temperature: float
) -> None:
    """After `forward`, fill `activations.probabilities` for one style."""
    if activations.move_count == 1:
        activations.probabilities[0] = 1
        return
    for index in range(activations.move_count):
        activations.probabilities[index] = logit(weights, activations, style, index) / temperature
    softmax(activations.probabilities, 0, activations.move_count)


@inlined
def probability_of(weights: Record, activations: Record, style: int, index: int) -> float:
    """After `forward`, that of one move, which is less work than `move_probabilities`."""
    if activations.move_count == 1:
        return 1.0
    own, odds_against = logit(weights, activations, style, index), np.float32(0)
    for other in range(activations.move_count):
        if other != index:
            odds_against += np.exp(logit(weights, activations, style, other) - own)
    return float(1 / (1 + odds_against))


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
def sample_index(weights: Floats, size: int, uniform: float) -> int:
    """Which of the first `size` of `weights` a draw from zero to their sum lands on."""
    for index in range(size - 1):
        uniform -= weights[index]
        if uniform < 0:
            return index
    return size - 1
