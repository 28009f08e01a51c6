"""The policy's value head, which gives self-play its baseline. It is not shipped.

trunk ─► hidden layer ─► a logit for each number of tricks over or under the bid
"""

import numpy as np

from game.engine.bots.compiled.jit import Record, compiled
from game.engine.bots.compiled.state import MAX_HAND, MAX_MOVES
from game.engine.bots.compiled.vectors import store
from game.engine.bots.expert.network import POLICY, Architecture, dense, softmax

MISSES = 2 * MAX_HAND + 1
"""One output for each difference between tricks and bid. One more values a hand yet to bid."""
OUTPUTS = 40  # rounded up to a multiple of eight, which vectorises
HIDDEN = 40
TRUNK = POLICY.weights["trunk_bias"].shape[0]

# The head goes first, or numba would treat these records as experimental subtypes of the policy's.
POLICY_WITH_VALUE = Architecture(
    weights=np.dtype(
        [
            ("value_hidden", np.float32, (TRUNK, HIDDEN)),
            ("value_hidden_bias", np.float32, (HIDDEN,)),
            ("value_output", np.float32, (HIDDEN, OUTPUTS)),
            ("value_output_bias", np.float32, (OUTPUTS,)),
            *POLICY.weights.descr,
        ]
    ),
    activations=np.dtype(
        [
            ("value_hidden", np.float32, (HIDDEN,)),
            ("value_output", np.float32, (OUTPUTS,)),
            ("trick_probabilities", np.float32, (MAX_MOVES,)),
            *POLICY.activations.descr,
        ]
    ),
)


@compiled
def predict_tricks(policy: Record, out: Record, state: Record) -> None:
    """After `forward`, fill `out.trick_probabilities` for the seat to act."""
    hidden = dense(out.trunk, 0, policy.value_hidden, policy.value_hidden_bias, 0)
    store(out.value_hidden, 0, hidden)
    output = dense(out.value_hidden, 0, policy.value_output, policy.value_output_bias, 0)
    store(out.value_output, 0, output)
    bid, taken = state.bids[state.to_act], state.taken[state.to_act]
    most = taken + state.tricks_left
    for tricks in range(len(out.trick_probabilities)):
        possible = not state.bidding and taken <= tricks <= most
        logit = out.value_output[MAX_HAND + tricks - bid] if possible else 0
        out.trick_probabilities[tricks] = logit
    softmax(out.trick_probabilities, taken, most + 1)
