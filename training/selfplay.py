"""Teach the policy by playing it against itself and the rival model: a policy gradient."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from game.engine.bots.compiled.jit import Floats, Ints, Record, compiled, new_record
from game.engine.bots.compiled.state import MAX_HAND, MAX_PLIES, STATE, apply_move
from game.engine.bots.expert import features
from game.engine.bots.expert.deals import Random
from game.engine.bots.expert.network import (
    POLICY_STYLE,
    RIVALS,
    forward,
    move_probabilities,
    sample_index,
    set_scoring,
)
from game.engine.bots.expert.rollouts import sample_rival_move

from .backprop import back_from_moves, back_from_trunk, back_from_value
from .optimizer import Optimizer
from .rounds import PAYOFFS, deal_round, draw_setups, seat_policy
from .value_head import MISSES, POLICY_WITH_VALUE, predict_tricks

THREADS = 2  # fixed, since each has its own random stream
ROUNDS_A_THREAD = 800
POLICY_LAMBDA, VALUE_LAMBDA = 0.5, 0.75
"""TD(λ): how far each is judged by the real outcome rather than by the next prediction."""


class SelfPlayConfig(NamedTuple):
    rivals: Record
    entropy_bonus: tuple[float, float, float]
    """At the start, a third of the way, and near the end."""


def train_policy(optimizer: Optimizer, config: SelfPlayConfig, seed: int, until: int) -> float:
    """Advance to step `until`, and return the policy's mean score, in each scoring's `stake_of`."""
    d_weights = np.zeros(THREADS, POLICY_WITH_VALUE.weights)
    scores: list[float] = []

    def play_batch(thread: int) -> float:
        random = np.random.default_rng([seed, optimizer.step, thread])
        progress = optimizer.step / optimizer.steps
        bonus = float(np.interp(progress, (0, 0.33, 0.9), config.entropy_bonus))
        rounds = seat_policy(draw_setups(ROUNDS_A_THREAD, random), random)
        tape = np.zeros(MAX_PLIES + 1, POLICY_WITH_VALUE.activations)
        policy = optimizer.weights, tape, d_weights[thread]
        rivals = config.rivals, new_record(RIVALS.activations)
        return _play_and_learn(*policy, *rivals, new_record(STATE), rounds, PAYOFFS, bonus, random)

    with ThreadPoolExecutor(THREADS) as pool:
        while optimizer.step < until:
            scores.extend(pool.map(play_batch, range(THREADS)))
            optimizer.apply_gradients(d_weights)
    return float(np.mean(scores))


@compiled
def _play_and_learn(
    policy: Record,
    tape: Record,
    d_weights: Record,
    rivals: Record,
    rival_activations: Record,
    state: Record,
    rounds: Record,
    payoffs: Floats,
    bonus: float,
    random: Random,
) -> float:
    """Play `rounds` and add to `d_weights`.

    `tape` keeps the activations of each choice, and its last record holds their gradients.
    """
    seats, chosen = np.empty((2, MAX_PLIES), np.int64)
    total = hands = 0.0
    for setup in rounds:
        payoff = payoffs[setup.scoring]
        deal_round(state, setup, random)
        set_scoring(rivals, rival_activations, payoff)
        made = bids = 0
        while state.tricks_left:
            style = setup.styles[state.to_act]
            if style != POLICY_STYLE:
                move = sample_rival_move(rivals, rival_activations, state, style, random.random())
                apply_move(state, move)
                continue
            activations, index = tape[made], 0
            set_scoring(policy, activations, payoff)
            found = forward(policy, activations, state)
            if found > 1:
                move_probabilities(policy, activations, style, 1.0)
                predict_tricks(policy, activations, state)
                index = sample_index(activations.probabilities, found, random.random())
                seats[made], chosen[made] = state.to_act, index
                made, bids = made + 1, bids + state.bidding
            apply_move(state, activations.moves[index])
        for seat in range(state.players):
            if setup.styles[seat] == POLICY_STYLE:
                own = np.flatnonzero(seats[:made] == seat)
                _learn(policy, tape, d_weights, own, chosen, bids, state, seat, payoff, bonus)
                total += payoff[state.bids[seat], state.taken[seat]] / features.stake_of(payoff)
                hands += 1
    return total / hands


@compiled
def _learn(
    policy: Record,
    tape: Record,
    d_weights: Record,
    choices: Ints,
    chosen: Ints,
    bids: int,
    state: Record,
    seat: int,
    payoffs: Floats,
    bonus: float,
) -> None:
    """Work back from the outcome through one seat's `choices`. Those below `bids` are bids."""
    bid, scoring, gradients = state.bids[seat], features.describe_scoring(payoffs), tape[-1]
    worth = payoffs[bid] / features.stake_of(payoffs)
    value, outcome = float(worth[state.taken[seat]]), np.zeros(len(worth))
    outcome[state.taken[seat]] = 1
    for index in choices[::-1]:
        activations, expected = tape[index], 0.0
        gradients.value_output[:] = 0
        if index < bids:
            expected = activations.value_output[MISSES]
            gradients.value_output[MISSES] = expected - value
        else:
            for tricks in range(state.hand_size + 1):
                expected += activations.trick_probabilities[tricks] * worth[tricks]
                error = activations.trick_probabilities[tricks] - outcome[tricks]
                gradients.value_output[MAX_HAND + tricks - bid] = error
                outcome[tricks] += (1 - VALUE_LAMBDA) * error
        policy_gradient(activations, gradients, chosen[index], value - expected, bonus)
        back_from_moves(policy, d_weights, activations, gradients, POLICY_STYLE)
        back_from_value(policy, d_weights, activations, gradients)
        back_from_trunk(d_weights, activations, gradients, scoring)
        value += (1 - POLICY_LAMBDA) * (expected - value)


@compiled
def policy_gradient(
    activations: Record, gradients: Record, chosen: int, advantage: float, bonus: float
) -> None:
    """The derivative at each logit of −advantage × log p(`chosen`) − bonus × entropy."""
    probabilities, d_logits = activations.probabilities, gradients.probabilities
    entropy = 0.0
    for index in range(activations.move_count):
        d_logits[index] = np.log(probabilities[index] + np.float32(1e-20))
        entropy -= probabilities[index] * d_logits[index]
    for index in range(activations.move_count):
        probability, log_probability = probabilities[index], d_logits[index]
        towards_chosen = advantage * (probability - (index == chosen))
        d_logits[index] = towards_chosen + bonus * probability * (log_probability + entropy)
