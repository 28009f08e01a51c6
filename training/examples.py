"""Example rounds in each style, which the rival model learns to imitate."""

from collections.abc import Mapping
from random import Random as PlainRandom

import numpy as np

from game.engine import Bot, deal, finish_round, make_bot
from game.engine.bots.compiled.jit import Floats, Record, compiled, new_record
from game.engine.bots.compiled.state import (
    MAX_PLIES,
    MAX_SEATS,
    STATE,
    apply_move,
    encode,
    initial_state,
)
from game.engine.bots.expert.deals import Random
from game.engine.bots.expert.network import (
    EASY,
    POLICY,
    POLICY_STYLE,
    SAMPLER,
    STANDARD,
    TREE_SEARCH,
    forward,
    move_probabilities,
    sample_index,
    set_scoring,
)
from game.engine.rules.cards import mask_of
from support.sampler import PlainSampler

from .rounds import PAYOFFS, deal_round, options_of
from .tree_search import TreeSearch

EXAMPLE = np.dtype(
    [
        ("state", STATE),
        ("scoring", np.int16),
        ("styles", np.int8, (MAX_SEATS,)),
        ("moves", np.int8, (MAX_PLIES,)),
    ],
    align=True,
)


def teachers(seed: int) -> dict[int, Bot]:
    """By the style that is learned from each."""
    return {
        SAMPLER: PlainSampler(seed),
        TREE_SEARCH: TreeSearch(seed),
        STANDARD: make_bot("standard"),
        EASY: make_bot("easy", seed),
    }


def bots_rounds(bots: Mapping[int, Bot], setups: Record, random: Random) -> Record:
    """Each seat is played by the bot for its style."""
    shuffler, examples = PlainRandom(random.random()), np.zeros(len(setups), EXAMPLE)
    examples["scoring"], examples["styles"] = setups["scoring"], setups["styles"]
    for example, setup in zip(examples, setups, strict=True):
        opening = deal(options_of(setup), 0, 0, shuffler)
        example["state"] = initial_state(opening.view(opening.to_act or 0))
        example["state"]["hands"][: setup["players"]] = [mask_of(hand) for hand in opening.hands]
        seats = [bots[style] for style in setup["styles"][: setup["players"]]]
        history = finish_round(opening, seats).history
        example["moves"][: len(history)] = [encode(move) for _, move in history]
    return examples


def policy_rounds(policy: Record, setups: Record, random: Random) -> Record:
    """Its moves are sampled, since the search departs from the policy where that wavers."""
    examples = np.zeros(len(setups), EXAMPLE)
    examples["scoring"], examples["styles"] = setups["scoring"], POLICY_STYLE
    activations = new_record(POLICY.activations)
    _play(policy, activations, new_record(STATE), setups, PAYOFFS, examples, random)
    return examples


@compiled
def _play(
    policy: Record,
    activations: Record,
    state: Record,
    rounds: Record,
    payoffs: Floats,
    examples: Record,
    random: Random,
) -> None:
    for index, setup in enumerate(rounds):
        set_scoring(policy, activations, payoffs[setup.scoring])
        deal_round(state, setup, random)
        examples[index].state = state
        for ply in range(state.players * (state.hand_size + 1)):
            found = forward(policy, activations, state)
            move_probabilities(policy, activations, POLICY_STYLE, 1.0)
            chosen = sample_index(activations.probabilities, found, random.random())
            move = examples[index].moves[ply] = activations.moves[chosen]
            apply_move(state, move)
