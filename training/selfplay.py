"""Teach the policy by playing it against itself and the rival model: a policy gradient."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from game.engine.bots.expert import features
from game.engine.bots.expert.deals import Random
from game.engine.bots.expert.network import (
    MISSES,
    PEEKERS,
    POLICY,
    RIVALS,
    SELF,
    attune,
    feed,
    pick,
    softmax,
    study,
    weigh,
)
from game.engine.bots.expert.playouts import rivals_move
from game.engine.bots.expert.table import MAX_HAND, MAX_PLIES, TABLE, apply, stock_of
from game.engine.compiled import Floats, Ints, Record, blank, compiled

from .gradients import back_from_forecast, back_from_moves, back_from_trunk
from .learner import Learner
from .rounds import PAYOFFS, deal_round

THREADS = 2  # part of the recipe: each has its own random stream
ROUNDS_A_THREAD = 800
OWN_SHARE = 0.35
CHOICE_TRACE, FORECAST_TRACE = 0.5, 0.75
"""λ: how far each is judged by the real outcome rather than by the next forecast."""


class Season(NamedTuple):
    rivals: Record
    peekers: Record
    draw_rounds: Callable[[int, float, Random], Record]
    entropy_bonus: tuple[float, float, float]
    """At the start, a third of the way, and near the end."""


def train_policy(learner: Learner, season: Season, seed: int, until: int) -> float:
    """Advance to step `until`, and return the policy's mean score, in units of the bonus."""
    gradients = np.zeros(THREADS, POLICY.weights)
    scores: list[float] = []

    def practise(thread: int) -> float:
        random = np.random.default_rng([seed, learner.step, thread])
        bonus = float(np.interp(learner.step / learner.steps, (0, 0.33, 0.9), season.entropy_bonus))
        rounds = season.draw_rounds(ROUNDS_A_THREAD, OWN_SHARE, random)
        policy = learner.weights, np.zeros(MAX_PLIES + 1, POLICY.mind), gradients[thread]
        others = season.rivals, season.peekers, blank(RIVALS.mind)
        return _practise(*policy, *others, blank(TABLE), rounds, PAYOFFS, bonus, random)

    with ThreadPoolExecutor(THREADS) as pool:
        while learner.step < until:
            scores.extend(pool.map(practise, range(THREADS)))
            learner.descend(gradients)
    return float(np.mean(scores))


@compiled
def _practise(
    policy: Record,
    minds: Record,
    gradient: Record,
    rivals: Record,
    peekers: Record,
    rival_mind: Record,
    table: Record,
    rounds: Record,
    payoffs: Floats,
    bonus: float,
    random: Random,
) -> float:
    """Play `rounds` and add to `gradient`. `minds` keeps each choice, and the last holds slopes."""
    seats, places = np.empty((2, MAX_PLIES), np.int64)
    total = hands = 0.0
    for terms in rounds:
        payoff = payoffs[terms.scoring]
        deal_round(table, terms, random)
        model, known = (peekers, stock_of(table)) if terms.company == PEEKERS else (rivals, 0)
        attune(model, rival_mind, payoff)
        made = bids = 0
        while table.tricks_left:
            style = terms.styles[table.to_act]
            if style != SELF:
                apply(table, rivals_move(model, rival_mind, table, style, known, random.random()))
                continue
            mind, place = minds[made], 0
            attune(policy, mind, payoff, terms.company)
            if study(policy, mind, table) > 1:
                weigh(policy, mind, style, 1.0)
                forecast_tricks(policy, mind, table)
                place = pick(mind.odds, mind.found, random.random())
                seats[made], places[made] = table.to_act, place
                made, bids = made + 1, bids + table.bidding
            apply(table, mind.moves[place])
        for seat in range(table.players):
            if terms.styles[seat] == SELF:
                own = np.flatnonzero(seats[:made] == seat)
                _learn(policy, minds, gradient, own, places, bids, table, seat, payoff, bonus)
                total += payoff[table.bids[seat], table.taken[seat]] / payoff[0, 0]
                hands += 1
    return total / hands


@compiled
def forecast_tricks(policy: Record, mind: Record, table: Record) -> None:
    """After `study`, fill `mind.trick_odds` for the seat to act."""
    feed(mind.outlook, policy.outlook_bias, policy.outlook, mind.trunk, mind)
    feed(mind.forecast, policy.forecast_bias, policy.forecast, mind.outlook, mind)
    bid, taken = table.bids[table.to_act], table.taken[table.to_act]
    most = taken + table.tricks_left
    for tricks in range(len(mind.trick_odds)):
        possible = not table.bidding and taken <= tricks <= most
        mind.trick_odds[tricks] = mind.forecast[MAX_HAND + tricks - bid] if possible else 0
    softmax(mind.trick_odds, taken, most + 1)


@compiled
def _learn(
    policy: Record,
    minds: Record,
    gradient: Record,
    choices: Ints,
    places: Ints,
    bids: int,
    table: Record,
    seat: int,
    payoffs: Floats,
    bonus: float,
) -> None:
    """Work back from the outcome through one seat's `choices`. Those below `bids` are bids."""
    bid, scoring, slopes = table.bids[seat], features.describe_scoring(payoffs), minds[-1]
    worth = payoffs[bid] / payoffs[0, 0]
    value, outcome = float(worth[table.taken[seat]]), np.zeros(len(worth))
    outcome[table.taken[seat]] = 1
    for index in choices[::-1]:
        mind, expected = minds[index], 0.0
        slopes.forecast[:] = 0
        if index < bids:
            expected = mind.forecast[MISSES]
            slopes.forecast[MISSES] = expected - value
        else:
            for tricks in range(table.hand_size + 1):
                expected += mind.trick_odds[tricks] * worth[tricks]
                error = mind.trick_odds[tricks] - outcome[tricks]
                slopes.forecast[MAX_HAND + tricks - bid] = error
                outcome[tricks] += (1 - FORECAST_TRACE) * error
        policy_slopes(mind, slopes, places[index], value - expected, bonus)
        back_from_moves(policy, gradient, mind, slopes, SELF)
        back_from_forecast(policy, gradient, mind, slopes)
        back_from_trunk(gradient, mind, slopes, scoring)
        value += (1 - CHOICE_TRACE) * (expected - value)


@compiled
def policy_slopes(
    mind: Record, slopes: Record, chosen: int, advantage: float, bonus: float
) -> None:
    """The slope at each preference of −advantage × log(odds of `chosen`) − bonus × entropy."""
    entropy = 0.0
    for place in range(mind.found):
        slopes.odds[place] = np.log(mind.odds[place] + np.float32(1e-20))
        entropy -= mind.odds[place] * slopes.odds[place]
    for place in range(mind.found):
        chance, log_chance = mind.odds[place], slopes.odds[place]
        towards_chosen = advantage * (chance - (place == chosen))
        slopes.odds[place] = towards_chosen + bonus * chance * (log_chance + entropy)
