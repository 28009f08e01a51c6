import sys

import numpy as np
import pytest

from game.engine.bots.compiled.jit import new_record
from game.engine.bots.compiled.state import state_of
from game.engine.bots.expert import features, network
from game.engine.bots.expert.network import POLICY, POLICY_STYLE, RIVALS, WEIGHTS_FILE, load_weights
from training import __main__ as training
from training import backprop
from training.examples import bots_rounds, teachers
from training.imitation import ImitationConfig, imitate, train_rivals
from training.optimizer import Optimizer
from training.rounds import PAYOFFS, TEACHER_SHARES, draw_setups, options_of, seat_policy
from training.selfplay import SelfPlayConfig, policy_gradient, train_policy
from training.value_head import POLICY_WITH_VALUE, predict_tricks

from .positions import position

pytestmark = pytest.mark.slow

SMALL = training.TrainingConfig(
    batches=3,
    rounds_a_batch=10,
    passes=7,
    steps=3,
    policy_rounds=100,
)


@pytest.fixture(scope="module")
def examples():
    random = np.random.default_rng(99)
    return bots_rounds(teachers(1), draw_setups(120, random), random)


def imitation_loss(weights, examples):
    d_weights = np.zeros(1, RIVALS.weights)[0]
    loss, choices = imitate(
        weights, d_weights, np.zeros(2, RIVALS.activations), examples.copy(), PAYOFFS
    )
    return loss, choices, d_weights


def policy_loss(weights):
    """A choice with an advantage of 0.5 and an entropy bonus of 0.3, and its values squared."""
    hands = ("9C 2D KS 7H", "5C 3D 3S 8H", "TC 4D 4S 9H", "AH KC 2C QD")
    state = state_of(position(*hands, moves="1 0 0 2").view(0))
    activations, gradients = np.zeros(2, POLICY_WITH_VALUE.activations)
    d_weights = new_record(POLICY_WITH_VALUE.weights)
    network.set_scoring(weights, activations, PAYOFFS[3])
    found = network.forward(weights, activations, state)
    network.move_probabilities(weights, activations, POLICY_STYLE, 1.0)
    predict_tricks(weights, activations, state)
    probabilities = activations["probabilities"][:found].astype(float)
    values = activations["value_output"].astype(float)

    policy_gradient(activations, gradients, 1, 0.5, 0.3)
    gradients["value_output"] = values / 500
    backprop.back_from_moves(weights, d_weights, activations, gradients, POLICY_STYLE)
    backprop.back_from_value(weights, d_weights, activations, gradients)
    backprop.back_from_trunk(
        d_weights, activations, gradients, features.describe_scoring(PAYOFFS[3])
    )
    logs = np.log(probabilities)
    return -0.5 * logs[1] + 0.3 * probabilities @ logs + values @ values / 1000, d_weights


def policy_with_a_fresh_value_head():
    weights = Optimizer(POLICY_WITH_VALUE, 1, 0, 0, np.random.default_rng(1)).weights
    for layer in POLICY.weights.names:
        weights[layer] = load_weights().policy[layer]
    return weights


def assert_gradient_matches_finite_differences(loss_of, weights, layer):
    gradient = loss_of(weights)[1][layer]
    steepness, step = np.linalg.norm(gradient), 1e-3
    losses = []
    for sign in (1, -1):
        nudged = np.array([weights])[0]
        nudged[layer] += sign * step * gradient / steepness
        losses.append(loss_of(nudged)[0])
    assert (losses[0] - losses[1]) / (2 * step) == pytest.approx(steepness, rel=0.05)


@pytest.mark.parametrize("layer", POLICY_WITH_VALUE.weights.names)
def test_the_policys_gradient(layer):
    assert_gradient_matches_finite_differences(policy_loss, policy_with_a_fresh_value_head(), layer)


@pytest.mark.parametrize("layer", RIVALS.weights.names)
def test_the_rival_models_gradient(layer, examples):
    def loss_of(weights):
        loss, _, d_weights = imitation_loss(weights, examples[:20])
        return loss.sum(), d_weights

    assert_gradient_matches_finite_differences(loss_of, load_weights().rivals, layer)


@pytest.mark.parametrize("style", TEACHER_SHARES)
def test_the_rival_model_predicts_each_teacher_best_in_its_own_style(style, examples):
    losses = []
    for assumed in range(network.STYLE_COUNT):
        relabelled = examples.copy()
        others = (assumed + 1) % network.STYLE_COUNT
        relabelled["styles"] = np.where(examples["styles"] == style, assumed, others)
        losses.append(imitation_loss(load_weights().rivals, relabelled)[0][assumed])
    assert np.argmin(losses) == style


def test_training_deals_every_house_rule_and_always_seats_the_policy():
    random = np.random.default_rng(1)
    setups = seat_policy(draw_setups(2000, random), random)
    assert all(POLICY_STYLE in setup["styles"][: setup["players"]] for setup in setups)
    rules = [options_of(setup) for setup in setups]
    assert {(each.players, each.largest) for each in rules} >= {(3, 13), (4, 13), (7, 7), (4, 1)}
    assert any(each.must_trump for each in rules)
    assert any(each.simultaneous for each in rules)
    assert any(each.scoring == "squared" for each in rules)
    assert any(each.scheme.key is None for each in rules)


def test_the_networks_are_told_of_must_trump():
    def inputs(must_trump):
        now = position("9C 2D", "5C 3D", "TC 4D", "AH KC", moves="1 0 0 2", must_trump=must_trump)
        rows = np.zeros(features.MAX_VIEW_FEATURES, np.uint32)
        return set(rows[: features.describe_view(state_of(now.view(0)), rows)])

    assert inputs(must_trump=True) > inputs(must_trump=False)


def test_scorings_of_different_shapes_look_different_and_their_size_does_not_matter():
    shapes = [features.describe_scoring(table).round(5).tolist() for table in PAYOFFS[:6]]
    standard, exact, romanian, rikiki, podrida, squared = map(tuple, shapes)
    assert len({standard, exact, romanian, podrida, squared}) == 5
    assert rikiki == romanian  # it scores twice as much


def test_imitation_learns_its_examples(examples):
    config = ImitationConfig(RIVALS, rounds_a_step=128, decay=0)
    weights, _ = train_rivals(np.tile(examples, 100), config, np.random.default_rng(1))
    untaught = imitation_loss(new_record(RIVALS.weights), examples)[0].sum()
    assert imitation_loss(weights, examples)[0].sum() < untaught / 2


def test_practice_raises_the_policys_score():
    optimizer = Optimizer(
        POLICY_WITH_VALUE, steps=1000, rate=0.03, decay=0, random=np.random.default_rng(1)
    )
    config = SelfPlayConfig(load_weights().rivals, (0.07,) * 3)
    first, _, last = (train_policy(optimizer, config, 1, until) for until in (2, 28, 30))
    assert last > first + 0.2


def test_a_seed_gives_one_set_of_weights_even_across_a_stop(tmp_path, monkeypatch):
    def rebuilt(name, plan=SMALL):
        training.rebuild(plan, tmp_path / name, tmp_path / f"{name}.npz")
        return [weights.tobytes() for weights in load_weights(tmp_path / f"{name}.npz")]

    def stop_after_a_step(optimizer, *args, until):
        if optimizer.step:
            raise KeyboardInterrupt
        return train_policy(optimizer, *args, until=1)

    with monkeypatch.context() as patch:
        patch.setattr(training, "train_policy", stop_after_a_step)
        with pytest.raises(KeyboardInterrupt):
            rebuilt("stopped")
    assert rebuilt("stopped") == rebuilt("whole") != rebuilt("other", SMALL._replace(seed=2))


def test_a_trial_shrinks_every_stage_and_leaves_the_shipped_weights(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    plans = []

    def rebuild(plan, folder, out):
        plans.append(plan)
        folder.mkdir(parents=True)

    monkeypatch.setattr(training, "rebuild", rebuild)
    monkeypatch.setattr(sys, "argv", ["training", "--shrink", "4"])
    with pytest.raises(SystemExit):
        training.main()
    assert "needs --out" in capsys.readouterr().err
    sys.argv += ["--out", "trial.npz"]
    training.main()
    [plan] = plans
    assert (plan.batches, plan.steps, plan.policy_rounds) == (64, 12_500, 200_000)


def test_the_weights_are_small():
    assert WEIGHTS_FILE.stat().st_size < 2_000_000
