import numpy as np
import pytest

from game.engine.search.network import WEIGHTS_FILE, load_network
from training.__main__ import LAYERS, fresh_run, save_weights, train
from training.gradients import gradient_of
from training.selfplay import play


@pytest.mark.parametrize("layer", LAYERS)
def test_the_gradient_matches_finite_differences(layer):
    network = np.array([load_network()])
    choices = play(network[0], 400, np.random.default_rng(1))
    slope = gradient_of(network[0], choices, 0.02)[1][0][layer]
    steepness, step = np.linalg.norm(slope), 2e-3
    losses = []
    for sign in (1, -1):
        nudged = network.copy()
        nudged[0][layer] += sign * step * slope / steepness
        losses.append(gradient_of(nudged[0], choices, 0.02)[0])
    assert (losses[0] - losses[1]) / (2 * step) == pytest.approx(steepness, rel=0.1)


def test_a_seed_gives_one_network_even_across_a_checkpoint(tmp_path):
    whole, resumed = fresh_run(7), fresh_run(7)
    train(whole, 7, steps=4, until=4)
    train(resumed, 7, steps=4, until=2)
    train(resumed, 7, steps=4, until=4)
    assert whole.weights.tobytes() == resumed.weights.tobytes() != fresh_run(7).weights.tobytes()
    save_weights(whole, tmp_path / "weights.npz")
    stored = load_network(tmp_path / "weights.npz")["judge"]
    assert stored == pytest.approx(whole.weights[0]["judge"], abs=1e-3)


def test_the_weights_are_small():
    assert WEIGHTS_FILE.stat().st_size < 2_000_000
