"""Example rounds in each style, which the rival model learns to imitate."""

from random import Random

import numpy as np

from game.engine import Bot, Options, Round, deal, finish_round, make_bot
from game.engine.bots.compiled.jit import Floats, Record, compiled, new_record
from game.engine.bots.compiled.state import (
    MAX_PLIES,
    MAX_SEATS,
    STATE,
    apply_move,
    encode,
    initial_state,
)
from game.engine.bots.expert.network import (
    EASY,
    POLICY,
    POLICY_STYLE,
    SAMPLER,
    STANDARD,
    TRAINED_SCORINGS,
    TREE_SEARCH,
    set_scoring,
)
from game.engine.bots.expert.rollouts import policy_move
from game.engine.rules.options import LARGEST_HANDS
from support.sampler import PlainSampler

from .rounds import PAYOFFS, TEACHER_SHARES, deal_round, draw_setups
from .tree_search import TreeSearch

PLAYER_SHARES = (0.13, 0.52, 0.13, 0.11, 0.11)
SCORING_SHARES = (0.56, 0.14, 0.1, 0.1, 0.1)
TRUMP_SHARES = {"turned": 0.8, "rotating": 0.2}
HOOK_SHARE = 0.85

EXAMPLE = np.dtype(
    [
        ("state", STATE),
        ("scoring", np.int8),
        ("styles", np.int8, (MAX_SEATS,)),
        ("moves", np.int8, (MAX_PLIES,)),
    ],
    align=True,
)


def any_rules(random: Random) -> Options:
    return Options(
        players=random.choices(list(LARGEST_HANDS), PLAYER_SHARES)[0],
        scoring=random.choices(TRAINED_SCORINGS, SCORING_SHARES)[0],
        trump=random.choices(list(TRUMP_SHARES), list(TRUMP_SHARES.values()))[0],
        hook=random.random() < HOOK_SHARE,
    )


def teachers_rounds(seed: str, rounds: int, rules: Options | None = None) -> Record:
    """Rounds under `rules`, or else each under rules of its own."""
    random = Random(seed)
    bot_seed = random.getrandbits(32)
    bots: dict[int, Bot] = {
        SAMPLER: PlainSampler(bot_seed),
        TREE_SEARCH: TreeSearch(bot_seed),
        STANDARD: make_bot("standard"),
        EASY: make_bot("easy", bot_seed),
    }
    examples = np.zeros(rounds, EXAMPLE)
    for example in examples:
        options = rules or any_rules(random)
        styles = random.choices(list(TEACHER_SHARES), list(TEACHER_SHARES.values()), k=MAX_SEATS)
        example["styles"] = styles
        opening = _deal(example, options, random)
        history = finish_round(opening, [bots[style] for style in styles]).history
        example["moves"][: len(history)] = [encode(move) for _, move in history]
    return examples


def _deal(example: Record, options: Options, random: Random) -> Round:
    opening = deal(options, random.randrange(len(options.hand_sizes)), 0, random)
    example["scoring"] = TRAINED_SCORINGS.index(options.scoring)
    example["state"] = initial_state(opening.view(0))
    for seat in range(options.players):
        example["state"]["hands"][seat] = initial_state(opening.view(seat))["hands"][seat]
    return opening


def policy_rounds(policy: Record, rounds: int, random: np.random.Generator) -> Record:
    examples = np.zeros(rounds, EXAMPLE)
    setups = draw_setups(rounds, 1, random)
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
    random: np.random.Generator,
) -> None:
    for index, setup in enumerate(rounds):
        set_scoring(policy, activations, payoffs[setup.scoring])
        deal_round(state, setup, random)
        examples[index].state = state
        for ply in range(state.players * (state.hand_size + 1)):
            move = examples[index].moves[ply] = policy_move(policy, activations, state)
            apply_move(state, move)
