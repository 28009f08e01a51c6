import numpy as np
import pytest

from game.engine.bots.expert import features, network
from game.engine.bots.expert.network import POLICY, RIVALS, SELF, WEIGHTS_FILE, load_weights
from game.engine.bots.expert.table import table_of
from game.engine.compiled import blank
from game.engine.rules.laws import NONE
from training import __main__ as training
from training import gradients
from training.examples import peekers_rounds, teachers_rounds
from training.imitation import Course, imitate, train_rivals
from training.learner import Learner
from training.rounds import PAYOFFS, TEACHER_SHARES, draw_company, draw_terms
from training.selfplay import Season, forecast_tricks, policy_slopes, train_policy

from .positions import position

SMALL = training.Recipe(
    batches=3,
    varied_batches=2,
    first_batches=2,
    rounds_a_batch=10,
    peekers_batches=1,
    passes=7,
    steps=3,
    policy_rounds=100,
    finishing_steps=3,
)


@pytest.fixture(scope="module")
def examples():
    return teachers_rounds("not trained on", 120)


def imitation_loss(weights, examples):
    gradient = np.zeros(1, RIVALS.weights)[0]
    loss, choices = imitate(weights, gradient, np.zeros(2, RIVALS.mind), examples.copy(), PAYOFFS)
    return loss, choices, gradient


def policy_loss(weights):
    """A choice with an advantage of 0.5 and an entropy bonus of 0.3, and its forecast squared."""
    hands = ("9C 2D KS 7H", "5C 3D 3S 8H", "TC 4D 4S 9H", "AH KC 2C QD")
    table = table_of(position(*hands, moves="1 0 0 2").view(0))
    mind, slopes, gradient = blank(POLICY.mind), blank(POLICY.mind), blank(POLICY.weights)
    network.attune(weights, mind, PAYOFFS[3], network.SAMPLER)
    found = network.study(weights, mind, table)
    network.weigh(weights, mind, SELF, 1.0)
    forecast_tricks(weights, mind, table)
    odds, forecast = mind["odds"][:found].astype(float), mind["forecast"].astype(float)

    policy_slopes(mind, slopes, 1, 0.5, 0.3)
    slopes["forecast"] = forecast / 500
    gradients.back_from_moves(weights, gradient, mind, slopes, SELF)
    gradients.back_from_forecast(weights, gradient, mind, slopes)
    gradients.back_from_trunk(gradient, mind, slopes, features.describe_scoring(PAYOFFS[3]))
    return -0.5 * np.log(odds[1]) + 0.3 * odds @ np.log(odds) + forecast @ forecast / 1000, gradient


def assert_slope_matches_finite_differences(loss_of, weights, layer):
    slope = loss_of(weights)[1][layer]
    steepness, step = np.linalg.norm(slope), 1e-3
    losses = []
    for sign in (1, -1):
        nudged = np.array([weights])[0]
        nudged[layer] += sign * step * slope / steepness
        losses.append(loss_of(nudged)[0])
    assert (losses[0] - losses[1]) / (2 * step) == pytest.approx(steepness, rel=0.05)


@pytest.mark.parametrize("layer", POLICY.weights.names)
def test_the_policys_gradient(layer):
    assert_slope_matches_finite_differences(policy_loss, load_weights().policy, layer)


@pytest.mark.parametrize("layer", RIVALS.weights.names)
def test_the_rival_models_gradient(layer, examples):
    def loss_of(weights):
        loss, _, gradient = imitation_loss(weights, examples[:20])
        return loss.sum(), gradient

    assert_slope_matches_finite_differences(loss_of, load_weights().rivals, layer)


@pytest.mark.parametrize("style", TEACHER_SHARES)
def test_the_rival_model_predicts_each_teacher_best_in_its_own_style(style, examples):
    losses = []
    for assumed in range(network.STYLE_COUNT):
        relabelled = examples.copy()
        others = (assumed + 1) % network.STYLE_COUNT
        relabelled["styles"] = np.where(examples["styles"] == style, assumed, others)
        losses.append(imitation_loss(load_weights().rivals, relabelled)[0][assumed])
    assert np.argmin(losses) == style


def test_a_peeker_is_predicted_far_better_by_its_own_model():
    peeking, (_, rivals, peekers) = peekers_rounds("not trained on", 60), load_weights()
    own, usual = (imitation_loss(model, peeking)[0].sum() for model in (peekers, rivals))
    assert own < 0.7 * usual


def test_the_policy_is_told_the_truth_about_its_company():
    for terms in draw_company(500, 0.35, np.random.default_rng(1)):
        styles, company = terms["styles"][: terms["players"]].tolist(), terms["company"]
        styles.remove(SELF)
        if company != NONE:
            assert set(styles) == {network.TREE_SEARCH if company == network.PEEKERS else company}


def test_imitation_learns_its_examples(examples):
    course = Course(RIVALS, rounds_a_step=128, decay=0)
    weights, _ = train_rivals(np.tile(examples, 100), course, np.random.default_rng(1))
    untaught = imitation_loss(blank(RIVALS.weights), examples)[0].sum()
    assert imitation_loss(weights, examples)[0].sum() < untaught / 2


def test_practice_raises_the_policys_score():
    learner = Learner(POLICY, steps=1000, rate=0.03, decay=0, random=np.random.default_rng(1))
    season = Season(load_weights().rivals, load_weights().peekers, draw_terms, (0.07,) * 3)
    first, _, last = (train_policy(learner, season, 1, until) for until in (2, 28, 30))
    assert last > first + 0.2


def test_a_seed_gives_one_set_of_weights_even_across_a_stop(tmp_path, monkeypatch):
    def rebuilt(name, recipe=SMALL):
        training.rebuild(recipe, tmp_path / name, tmp_path / f"{name}.npz")
        return [weights.tobytes() for weights in load_weights(tmp_path / f"{name}.npz")]

    def stop_after_a_step(learner, *args, until):
        if learner.step:
            raise KeyboardInterrupt
        return train_policy(learner, *args, until=1)

    with monkeypatch.context() as patch:
        patch.setattr(training, "train_policy", stop_after_a_step)
        with pytest.raises(KeyboardInterrupt):
            rebuilt("stopped")
    assert rebuilt("stopped") == rebuilt("whole") != rebuilt("other", SMALL._replace(seed=2))


def test_the_weights_are_small():
    assert WEIGHTS_FILE.stat().st_size < 2_000_000
