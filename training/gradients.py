"""The loss and its gradient for a batch of choices: a policy gradient, plus the forecast.

Written out by hand because nearly all of the work is summing sparse rows, which these few
compiled loops do without a training framework. A test checks it against finite differences.
"""

import numpy as np

from game.engine.search import features
from game.engine.search.compiled import Floats, Ints, Record, compiled
from game.engine.search.network import MISSES, NETWORK

FORECAST_WEIGHT = 0.25


def gradient_of(network: Record, choices: Record, entropy_bonus: float) -> tuple[float, Record]:
    """The loss summed over `choices`, and its gradient as an array of one `NETWORK`."""
    scoring = np.ascontiguousarray(choices["scoring"])
    trunk = scoring @ network["scoring"] + network["trunk_bias"]
    _add_view_rows(trunk, network["view_rows"], choices)
    context = trunk @ network["context"] + network["context_bias"]
    move = _add_move_rows(context, network["move_rows"], choices)
    judge = np.maximum(move @ network["judge"] + network["judge_bias"], 0)
    outlook = np.maximum(trunk @ network["outlook"] + network["outlook_bias"], 0)
    forecast = outlook @ network["forecast"] + network["forecast_bias"]

    policy_loss, d_preference = _policy_loss(judge @ network["preference"], choices, entropy_bonus)
    forecast_loss, d_forecast = _forecast_loss(forecast, choices)

    result = np.zeros(1, NETWORK)
    gradient = result[0]

    def back_through(layer: str, inputs: Floats, d_outputs: Floats) -> Floats:
        gradient[layer] = inputs.T @ d_outputs
        gradient[f"{layer}_bias"] = d_outputs.sum(axis=0)
        d_inputs: Floats = d_outputs @ network[layer].T
        d_inputs *= inputs > 0
        return d_inputs

    gradient["preference"] = d_preference @ judge
    d_judge = np.outer(d_preference, network["preference"]) * (judge > 0)
    d_move = back_through("judge", move, d_judge)
    d_context = _spread_move_rows(d_move, gradient["move_rows"], choices)
    d_trunk = back_through("context", trunk, d_context)
    d_trunk += back_through("outlook", trunk, back_through("forecast", outlook, d_forecast))
    gradient["trunk_bias"] = d_trunk.sum(axis=0)
    gradient["scoring"] = scoring.T @ d_trunk
    _spread_view_rows(d_trunk, gradient["view_rows"], choices)
    return policy_loss + forecast_loss, result


@compiled
def _add_view_rows(trunk: Floats, rows: Floats, choices: Record) -> None:
    for index in range(len(choices)):
        for fact in range(choices[index].view_fact_count):
            row = choices[index].view_facts[fact]
            for unit in range(trunk.shape[1]):
                trunk[index, unit] += rows[row, unit]
        for unit in range(trunk.shape[1]):
            trunk[index, unit] = max(trunk[index, unit], np.float32(0))


@compiled
def _spread_view_rows(d_trunk: Floats, d_rows: Floats, choices: Record) -> None:
    for index in range(len(choices)):
        for fact in range(choices[index].view_fact_count):
            row = choices[index].view_facts[fact]
            for unit in range(d_trunk.shape[1]):
                d_rows[row, unit] += d_trunk[index, unit]


@compiled
def _first_moves(choices: Record) -> Ints:
    """Where each choice's moves start, when all moves are listed one after another."""
    starts = np.zeros(len(choices) + 1, np.uint32)
    for index in range(len(choices)):
        starts[index + 1] = starts[index] + choices[index].move_count
    return starts


@compiled
def _add_move_rows(context: Floats, rows: Floats, choices: Record) -> Floats:
    starts = _first_moves(choices)
    move = np.empty((int(starts[-1]), context.shape[1]), np.float32)
    for index in range(len(choices)):
        for place in range(choices[index].move_count):
            line = np.uint32(starts[index] + place)
            for unit in range(move.shape[1]):
                move[line, unit] = context[index, unit]
            for fact in range(features.MOVE_FACTS):
                row = choices[index].move_facts[place, fact]
                for unit in range(move.shape[1]):
                    move[line, unit] += rows[row, unit]
            for unit in range(move.shape[1]):
                move[line, unit] = max(move[line, unit], np.float32(0))
    return move


@compiled
def _spread_move_rows(d_move: Floats, d_rows: Floats, choices: Record) -> Floats:
    starts = _first_moves(choices)
    d_context = np.zeros((len(choices), d_move.shape[1]), np.float32)
    for index in range(len(choices)):
        for place in range(choices[index].move_count):
            line = np.uint32(starts[index] + place)
            for unit in range(d_move.shape[1]):
                d_context[index, unit] += d_move[line, unit]
            for fact in range(features.MOVE_FACTS):
                row = choices[index].move_facts[place, fact]
                for unit in range(d_move.shape[1]):
                    d_rows[row, unit] += d_move[line, unit]
    return d_context


@compiled
def _log_total(logits: Floats) -> float:
    peak = logits.max()
    total = 0.0
    for logit in logits:
        total += np.exp(logit - peak)
    return float(peak + np.log(total))


@compiled
def _policy_loss(preference: Floats, choices: Record, bonus: float) -> tuple[float, Floats]:
    starts = _first_moves(choices)
    loss, slope = 0.0, np.empty_like(preference)
    for index in range(len(choices)):
        choice = choices[index]
        logits = preference[starts[index] : starts[index + 1]]
        log_total = _log_total(logits)
        entropy = 0.0
        for logit in logits:
            entropy -= np.exp(logit - log_total) * (logit - log_total)
        loss -= choice.advantage * (logits[choice.chosen] - log_total) + bonus * entropy
        for place in range(len(logits)):
            log_chance = logits[place] - log_total
            chance = np.exp(log_chance)
            towards_chosen = choice.advantage * (chance - (place == choice.chosen))
            slope[starts[index] + place] = towards_chosen + bonus * chance * (log_chance + entropy)
    return loss, slope


@compiled
def _forecast_loss(forecast: Floats, choices: Record) -> tuple[float, Floats]:
    loss, slope = 0.0, np.zeros_like(forecast)
    for index in range(len(choices)):
        choice = choices[index]
        if choice.bidding:
            error = forecast[index, MISSES] - choice.value
            loss += error**2 / 2
            slope[index, MISSES] = FORECAST_WEIGHT * error
            continue
        log_total = _log_total(forecast[index, choice.fewest : choice.most + 1])
        for miss in range(choice.fewest, choice.most + 1):
            log_chance = forecast[index, miss] - log_total
            loss -= choice.forecast[miss] * log_chance
            slope[index, miss] = FORECAST_WEIGHT * (np.exp(log_chance) - choice.forecast[miss])
    return FORECAST_WEIGHT * loss, slope
