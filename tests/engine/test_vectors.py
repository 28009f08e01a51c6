"""The compiled networks compute what the same layers do in plain NumPy."""

import numpy as np
import pytest
from hypothesis import given

from game.engine.bots.compiled.jit import new_record
from game.engine.bots.compiled.state import payoffs_of, state_of
from game.engine.bots.expert import features, network

from .positions import decisions


def relu(values):
    return np.maximum(values, 0)


def numpy_logits(weights, out, payoffs):
    """By move and style, from the features that `forward` listed."""
    rows, layer = out["view_features"][: out["view_feature_count"]], out["situation"]
    trunk = weights["trunk_bias"] + features.describe_scoring(payoffs) @ weights["scoring"]
    trunk += weights["view_embeddings"][rows].sum(axis=0)
    context = relu(trunk) @ weights["context"][layer] + weights["context_bias"][layer]
    for index, role in enumerate(out["roles"][: out["move_count"]]):
        rows = out["move_features"][index, : out["move_feature_counts"][index]]
        move = context + weights["move_embeddings"][rows].sum(axis=0)
        head = relu(move) @ weights["head"][role] + weights["head_bias"][role]
        yield weights["output"] @ relu(head)


@pytest.mark.parametrize(
    ("name", "shape"), [("policy", network.POLICY), ("rivals", network.RIVALS)]
)
@given(now=decisions().filter(lambda now: not now.is_forehead))
def test_probabilities_match_numpys(name, shape, now):
    weights, out = getattr(network.load_weights(), name), new_record(shape.activations)
    payoffs = payoffs_of(now)
    network.set_scoring(weights, out, payoffs)
    found = network.forward(weights, out, state_of(now.view(now.to_act)))
    styles = len(weights["output"])
    logits = np.array(
        [*numpy_logits(weights, out, payoffs)] if found > 1 else [[0] * styles], float
    )
    expected = np.exp(logits - np.logaddexp.reduce(logits))
    for style in range(styles):
        network.move_probabilities(weights, out, style, 1.0)
        assert out["probabilities"][:found] == pytest.approx(expected[:, style], abs=1e-4)
        singly = [network.probability_of(weights, out, style, index) for index in range(found)]
        assert singly == pytest.approx(expected[:, style], abs=1e-4)
