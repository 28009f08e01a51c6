"""The rounds that training deals: varied rules, and the usual ones most."""

import numpy as np

from game.engine.bots.compiled.jit import Record, compiled
from game.engine.bots.compiled.state import MAX_HAND, MAX_SEATS, payoff_table, start_round
from game.engine.bots.expert.deals import Random, random_below
from game.engine.bots.expert.network import (
    EASY,
    POLICY_STYLE,
    SAMPLER,
    STANDARD,
    TRAINED_SCORINGS,
    TREE_SEARCH,
)
from game.engine.rules.laws import NONE, card_turned, hand_dealt
from game.engine.rules.options import LARGEST_HANDS, Options
from game.engine.rules.scoring import SCORINGS

PAYOFFS = np.stack([payoff_table(SCORINGS[key], MAX_HAND) for key in TRAINED_SCORINGS])
TEACHER_SHARES = {SAMPLER: 0.38, TREE_SEARCH: 0.38, STANDARD: 0.17, EASY: 0.07}
TABLE_STYLE_WEIGHTS = {
    NONE: 20,
    POLICY_STYLE: 4,
    SAMPLER: 13,
    TREE_SEARCH: 43,
    STANDARD: 4,
    EASY: 1,
}

SETUP = np.dtype(
    [
        ("players", np.int64),
        ("hand_size", np.int64),
        ("scoring", np.int64),
        ("trump", np.int64),  # if no card is turned
        ("styles", np.int64, (MAX_SEATS,)),
        ("table_style", np.int64),  # as the policy is told
        ("turns_a_card", np.bool_),
        ("hook", np.bool_),
    ],
    align=True,
)


def draw_setups(rounds: int, own_share: float, random: Random) -> Record:
    """The policy has one seat of each round, and `own_share` of the others."""
    setups = np.zeros(rounds, SETUP)
    size = random.choice(len(LARGEST_HANDS), rounds, p=[0.12, 0.58, 0.12, 0.09, 0.09])
    players, largest = np.array(list(LARGEST_HANDS.items()))[size].T
    setups["players"], setups["hand_size"] = players, random.integers(1, largest + 1)
    setups["scoring"] = random.choice(
        len(TRAINED_SCORINGS), rounds, p=[0.67, 0.12, 0.07, 0.07, 0.07]
    )
    setups["trump"] = random.choice([NONE, 0], rounds)
    setups["turns_a_card"] = random.random(rounds) < 0.9
    setups["hook"] = random.random(rounds) < 0.88

    seats = (rounds, MAX_SEATS)
    styles = random.choice(list(TEACHER_SHARES), seats, p=list(TEACHER_SHARES.values()))
    styles = np.where(random.random(seats) < 0.7, styles[:, :1], styles)  # tables are often alike
    styles[random.random(seats) < own_share] = POLICY_STYLE
    styles[np.arange(rounds), random.integers(players)] = POLICY_STYLE
    setups["styles"], setups["table_style"] = styles, NONE
    return setups


def draw_setups_with_table_style(rounds: int, own_share: float, random: Random) -> Record:
    """As `draw_setups`, but in most rounds the rivals are of one style, and the policy is told."""
    setups = draw_setups(rounds, own_share, random)
    weights = np.array(list(TABLE_STYLE_WEIGHTS.values()))
    table_style = random.choice(list(TABLE_STYLE_WEIGHTS), rounds, p=weights / weights.sum())
    setups["table_style"], told = table_style, table_style != NONE
    setups["styles"][told] = table_style[told, None]

    # The tree searches stand in for bots that play by the usual rules.
    usual, options = table_style == TREE_SEARCH, Options()
    setups["players"][usual], setups["scoring"][usual] = options.players, 0
    setups["hand_size"][usual] = random.choice(options.hand_sizes, usual.sum())
    setups["turns_a_card"][usual] = setups["hook"][usual] = True
    setups["styles"][told, random.integers(setups["players"][told])] = POLICY_STYLE
    return setups


@compiled
def deal_round(state: Record, setup: Record, random: Random) -> None:
    players, size = setup.players, setup.hand_size
    deck = list(range(52))
    for place in range(players * size + 1):
        other = place + random_below(52 - place, random)
        deck[place], deck[other] = deck[other], deck[place]
    turned = card_turned(deck, players, size) if setup.turns_a_card else NONE
    trump = turned // 13 if setup.turns_a_card else setup.trump
    start_round(state, players, size, 0, trump, turned, setup.hook)
    for seat in range(players):
        state.hands[seat] = hand_dealt(deck, seat, size)
