"""How well a seat has been playing its cards, so that the chance of its bid can allow for it."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...rules.round import Round
from ..compiled.jit import Floats, Ints, Record, compiled, new_record
from ..compiled.state import apply_move, history_of, index_of_move, initial_state, payoffs_of
from .config import REMEMBERED_ROUNDS
from .network import POLICY, POLICY_STYLE, forward, load_weights, logit, set_scoring

BENEFIT_OF_THE_DOUBT = 6.0
"""In logits: about two good choices are counted in, since a few small rounds say little."""


def slip_rate_from(earlier: Sequence[Round], seat: int) -> float:
    """The share of the policy's cards that would have to be random to lose what the seat's did.

    A card's loss is how far its logit trails the best, since training makes logits follow points.
    """
    losses = (_losses_in(finished)[seat] for finished in earlier[-REMEMBERED_ROUNDS:])
    lost, lost_at_random = sum(losses, np.array([0, BENEFIT_OF_THE_DOUBT]))
    return min(1.0, float(lost / lost_at_random))


@lru_cache(maxsize=256)  # a hint and the next few reviews all ask
def _losses_in(finished: Round) -> Floats:
    """By seat, what its cards lost, and what random ones would have."""
    view = finished.view(0)
    policy, activations = load_weights().policy, new_record(POLICY.activations)
    set_scoring(policy, activations, payoffs_of(view))
    state = initial_state(view)
    for seat, move in finished.history:
        if not isinstance(move, int):
            state["hands"][seat] |= 1 << move.index
    return _replay_losses(policy, activations, state, history_of(view))


@compiled
def _replay_losses(policy: Record, activations: Record, state: Record, history: Ints) -> Floats:
    losses = np.zeros((state.players, 2))
    for move in history:
        found = 1 if state.bidding else forward(policy, activations, state)
        if found > 1:
            logits = np.array([logit(policy, activations, POLICY_STYLE, i) for i in range(found)])
            played = index_of_move(move, activations.moves, found)
            losses[state.to_act, 0] += logits.max() - logits[played]
            losses[state.to_act, 1] += logits.max() - logits.mean()
        apply_move(state, move)
    return losses
