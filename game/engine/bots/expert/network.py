"""Two small networks of one architecture, evaluated one position at a time.

    view features ─► trunk ─► context + move features ─► head ─► a logit a move, in each style

The policy has one style, its own. The rival model is slimmer, and imitates several kinds of
player. `training/backprop.py` is the backward pass.
"""

import math
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...rules.laws import NONE
from ...rules.scoring import SCORINGS, Scoring
from ..compiled.jit import Floats, Ints, Record, compiled, inlined, new_record
from ..compiled.state import MAX_HAND, MAX_MOVES, distinct_moves, payoff_table
from . import features

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
STYLE_COUNT = features.STYLE_COUNT
POLICY_STYLE, SAMPLER, TREE_SEARCH, STANDARD, EASY, UNKNOWN_STYLE = range(STYLE_COUNT)
"""The players that the rival model imitates, and a sensible one who is none of them."""
TRAINED_SCORINGS = ("standard", "exact", "romanian", "rikiki", "podrida")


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
        ("table_style", np.int32),
        ("base", np.float32, (trunk,)),
        ("trunk", np.float32, (trunk,)),
        ("context", np.float32, (context,)),
        ("move", np.float32, (MAX_MOVES, context)),
        ("head", np.float32, (MAX_MOVES, head)),
        ("ones", np.float32, (features.MAX_VIEW_FEATURES,)),
        ("active_values", np.float32, (trunk,)),
        ("active", np.uint32, (trunk,)),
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


@lru_cache(maxsize=128)
def trained_payoffs(scoring: Scoring) -> Floats:
    """Those of the trained scoring most like this one, since the networks know no other."""
    comparable = replace(
        scoring, bonus=max(scoring.bonus, 1), zero_bonus=None, zero_adds_hand_size=False
    )
    wanted = features.describe_scoring(payoff_table(comparable, MAX_HAND))
    tables = (payoff_table(SCORINGS[key], MAX_HAND) for key in TRAINED_SCORINGS)
    return min(tables, key=lambda table: math.dist(features.describe_scoring(table), wanted))


@compiled
def set_scoring(
    weights: Record, activations: Record, payoffs: Floats, table_style: int = NONE
) -> None:
    """Prepare `activations` for a round. The scoring's share of the trunk stays the same."""
    activations.table_style = table_style
    values, rows = features.describe_scoring(payoffs), activations.active
    for row in range(features.MAX_VIEW_FEATURES):
        activations.ones[row], rows[row] = 1, row
    _sum_rows(activations.base, weights.trunk_bias, weights.scoring, rows, values, len(values))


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
def find_active(inputs: Floats, activations: Record) -> int:
    """List in `activations` the few inputs that relu leaves, and return how many there are."""
    used = np.uint32(0)
    for unit in range(len(inputs)):
        activations.active[used] = unit
        activations.active_values[used] = inputs[unit]
        used = np.uint32(used + (inputs[unit] > 0))
    return int(used)


@inlined
def dense(out: Floats, bias: Floats, weights: Floats, inputs: Floats, activations: Record) -> None:
    """out = relu(inputs) @ weights + bias."""
    used = find_active(inputs, activations)
    _sum_rows(out, bias, weights, activations.active, activations.active_values, used)


@compiled
def forward(weights: Record, out: Record, state: Record) -> int:
    """Fill the activations `out` for each move of the seat to act, and return how many."""
    found = out.move_count = distinct_moves(state, out.moves)
    if found == 1:
        return 1
    rows = out.view_features
    used = out.view_feature_count = features.describe_view(state, out.table_style, rows)
    _sum_rows(out.trunk, out.base, weights.view_embeddings, rows, out.ones, used)
    layer = out.situation = features.situation_of(state) % len(weights.context)
    dense(out.context, weights.context_bias[layer], weights.context[layer], out.trunk, out)
    for index in range(found):
        move_rows, move = out.move_features[index], out.move[index]
        used = features.describe_move(state, out.moves[index], move_rows)
        out.move_feature_counts[index] = used
        _sum_rows(move, out.context, weights.move_embeddings, move_rows, out.ones, used)
        role = out.roles[index] = features.role_of(state, out.moves[index]) % len(weights.head)
        dense(out.head[index], weights.head_bias[role], weights.head[role], move, out)
    return found


@compiled
def move_probabilities(
    weights: Record, activations: Record, style: int, temperature: float
) -> None:
    """After `forward`, fill `activations.probabilities` for one style."""
    if activations.move_count == 1:
        activations.probabilities[0] = 1
        return
    for index in range(activations.move_count):
        logit = np.float32(0)
        for unit in range(len(activations.head[index])):
            level = max(activations.head[index, unit], np.float32(0))
            logit += level * weights.output[style, unit]
        activations.probabilities[index] = logit / temperature
    softmax(activations.probabilities, 0, activations.move_count)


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


@inlined
def likeliest_move(activations: Record) -> int:
    """After `move_probabilities`."""
    best = 0
    for index in range(activations.move_count):
        if activations.probabilities[index] > activations.probabilities[best]:
            best = index
    return int(activations.moves[best])
