"""Example rounds in each style, which the rival model learns to copy."""

from collections.abc import Sequence
from random import Random

import numpy as np

from benchmarks.sampler import PlainSampler
from game.engine import Options, Round, deal, make_bot
from game.engine.bots import Bot
from game.engine.bots.expert.network import (
    EASY,
    POLICY,
    SAMPLER,
    SELF,
    STANDARD,
    TREE_SEARCH,
    attune,
    favourite,
    study,
    weigh,
)
from game.engine.bots.expert.table import (
    MAX_PLIES,
    MAX_SEATS,
    TABLE,
    apply,
    encode,
    opening_of,
    stock_of,
)
from game.engine.compiled import Floats, Record, blank, compiled
from game.engine.rules.options import LARGEST_HANDS, TRUMP_RULES
from game.engine.rules.scoring import SCORINGS

from .rounds import PAYOFFS, TEACHER_SHARES, deal_round, draw_terms
from .tree_search import TreeSearch

PLAYER_SHARES = (0.13, 0.52, 0.13, 0.11, 0.11)
SCORING_SHARES = (0.56, 0.14, 0.1, 0.1, 0.1)
TRUMP_SHARES = (0.8, 0.2, 0)
HOOK_SHARE = 0.85

EXAMPLE = np.dtype(
    [
        ("table", TABLE),
        ("scoring", np.int8),
        ("styles", np.int8, (MAX_SEATS,)),
        ("moves", np.int8, (MAX_PLIES,)),
    ],
    align=True,
)


def any_rules(random: Random) -> Options:
    return Options(
        players=random.choices(list(LARGEST_HANDS), PLAYER_SHARES)[0],
        scoring=random.choices(list(SCORINGS), SCORING_SHARES)[0],
        trump=random.choices(list(TRUMP_RULES), TRUMP_SHARES)[0],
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
        _record(example, _deal(example, options, random), [bots[style] for style in styles])
    return examples


def peekers_rounds(seed: str, rounds: int) -> Record:
    """Rounds among tree searches that know the stock, which each example's table shows."""
    random = Random(seed)
    examples = np.zeros(rounds, EXAMPLE)
    examples["styles"] = TREE_SEARCH
    for example in examples:
        opening = _deal(example, Options(), random)
        peeker = TreeSearch(random.getrandbits(32), stock_of(example["table"]))
        example["table"]["shown"] |= peeker.stock
        _record(example, opening, [peeker] * MAX_SEATS)
    return examples


def _deal(example: Record, options: Options, random: Random) -> Round:
    opening = deal(options, random.randrange(len(options.hand_sizes)), 0, random)
    example["scoring"] = list(SCORINGS).index(options.scoring)
    example["table"] = opening_of(opening.view(0))
    for seat in range(options.players):
        example["table"]["hands"][seat] = opening_of(opening.view(seat))["hands"][seat]
    return opening


def _record(example: Record, position: Round, seats: Sequence[Bot]) -> None:
    while (to_act := position.to_act) is not None:
        position = position.after(seats[to_act].choose(position.view(to_act)))
    example["moves"][: len(position.history)] = [encode(move) for _, move in position.history]


def policy_rounds(policy: Record, rounds: int, random: np.random.Generator) -> Record:
    examples = np.zeros(rounds, EXAMPLE)
    terms = draw_terms(rounds, 1, random)
    examples["scoring"], examples["styles"] = terms["scoring"], SELF
    _play(policy, blank(POLICY.mind), blank(TABLE), terms, PAYOFFS, examples, random)
    return examples


@compiled
def _play(
    policy: Record,
    mind: Record,
    table: Record,
    rounds: Record,
    payoffs: Floats,
    examples: Record,
    random: np.random.Generator,
) -> None:
    for index, terms in enumerate(rounds):
        attune(policy, mind, payoffs[terms.scoring])
        deal_round(table, terms, random)
        examples[index].table = table
        for ply in range(table.players * (table.hand_size + 1)):
            study(policy, mind, table)
            weigh(policy, mind, SELF, 1.0)
            move = examples[index].moves[ply] = mind.moves[favourite(mind)]
            apply(table, move)
