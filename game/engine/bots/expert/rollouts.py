"""Play a candidate move out on sampled deals."""

import numpy as np

from ..compiled.jit import Floats, Ints, Record, compiled, inlined
from ..compiled.state import apply_move, determinize, distinct_moves
from .likelihood import Evidence
from .network import POLICY_STYLE, forward, logit, move_probabilities, sample_index

RIVAL_TEMPERATURE = 0.8
"""Sampling the rival model's probabilities as they stand would add its own doubts as blunders."""


@compiled
def roll_out(
    policy: Record,
    activations: Record,
    evidence: Evidence,
    states: Record,
    move: int,
    hands: Ints,
    styles: Ints,
    uniforms: Floats,
    payoffs: Floats,
    slip_rate: float,
) -> tuple[Floats, Ints, Ints]:
    """The score on each deal, and how often each number of tricks was taken and each card won.

    `states` is the real position and a spare. The policy chooses from its own hand alone, so no
    rollout knows more than the seat would. Rivals' moves are sampled with `uniforms`, which are
    the same for every candidate (common random numbers). So are the seat's own slips.
    """
    seat, rivals, rival_activations = states[0].to_act, evidence.rivals, evidence.activations
    scores = np.empty(len(hands))
    endings, wins = np.zeros(states[0].hand_size + 1, np.int64), np.zeros(52, np.int64)
    for deal in range(len(hands)):
        state = determinize(states, hands[deal])
        own_move, taken = move, state.taken[seat]
        apply_move(state, move)
        while True:
            if state.taken[seat] > taken:
                wins[own_move] += 1
                taken = state.taken[seat]
            if not state.tricks_left:
                break
            turn = 0 if state.bidding else state.tricks_left
            style, uniform = styles[deal, state.to_act], uniforms[deal, turn, state.to_act]
            if state.to_act != seat:
                move_made = sample_rival_move(rivals, rival_activations, state, style, uniform)
            elif uniform < slip_rate:
                found = distinct_moves(state, activations.moves)
                move_made = own_move = activations.moves[int(uniform / slip_rate * found)]
            else:
                move_made = own_move = policy_move(policy, activations, state)
            apply_move(state, move_made)
        scores[deal] = payoffs[state.bids[seat], state.taken[seat]]
        endings[taken] += 1
    return scores, endings, wins


@inlined
def policy_move(policy: Record, activations: Record, state: Record) -> int:
    """The policy's first choice."""
    found = forward(policy, activations, state)
    best, best_logit = 0, -np.inf
    if found > 1:
        for index in range(found):
            value = logit(policy, activations, POLICY_STYLE, index)
            if value > best_logit:
                best, best_logit = index, value
    return int(activations.moves[best])


@inlined
def sample_rival_move(
    rivals: Record, activations: Record, state: Record, style: int, uniform: float
) -> int:
    found = forward(rivals, activations, state)
    move_probabilities(rivals, activations, style, RIVAL_TEMPERATURE)
    return int(activations.moves[sample_index(activations.probabilities, found, uniform)])
