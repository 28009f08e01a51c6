"""The rounds that training deals: every rule that the site offers, and the usual ones most."""

import numpy as np

from game.engine.bots.expert.deals import Random, random_below
from game.engine.bots.expert.network import EASY, PEEKERS, SAMPLER, SELF, STANDARD, TREE_SEARCH
from game.engine.bots.expert.table import MAX_SEATS, begin, payoffs_of
from game.engine.compiled import Record, compiled
from game.engine.rules.laws import NONE
from game.engine.rules.options import LARGEST_HANDS, Options
from game.engine.rules.scoring import SCORINGS

PAYOFFS = np.stack([payoffs_of(scheme) for scheme in SCORINGS.values()])
TEACHER_SHARES = {SAMPLER: 0.38, TREE_SEARCH: 0.38, STANDARD: 0.17, EASY: 0.07}
COMPANY_SHARES = {
    NONE: 0.2,
    SELF: 0.04,
    SAMPLER: 0.13,
    TREE_SEARCH: 0.43,
    STANDARD: 0.04,
    EASY: 0.01,
    PEEKERS: 0.15,
}

TERMS = np.dtype(
    [
        ("players", np.int64),
        ("hand_size", np.int64),
        ("scoring", np.int64),
        ("trump", np.int64),  # if no card is turned
        ("styles", np.int64, (MAX_SEATS,)),
        ("company", np.int64),  # as the policy is told
        ("turns_a_card", np.bool_),
        ("hook", np.bool_),
    ],
    align=True,
)


def draw_terms(rounds: int, own_share: float, random: Random) -> Record:
    """The policy has one seat of each round, and `own_share` of the others."""
    terms = np.zeros(rounds, TERMS)
    size = random.choice(len(LARGEST_HANDS), rounds, p=[0.12, 0.58, 0.12, 0.09, 0.09])
    players, largest = np.array(list(LARGEST_HANDS.items()))[size].T
    terms["players"], terms["hand_size"] = players, random.integers(1, largest + 1)
    terms["scoring"] = random.choice(len(SCORINGS), rounds, p=[0.67, 0.12, 0.07, 0.07, 0.07])
    terms["trump"] = random.choice([NONE, 0], rounds)
    terms["turns_a_card"] = random.random(rounds) < 0.9
    terms["hook"] = random.random(rounds) < 0.88

    seats = (rounds, MAX_SEATS)
    styles = random.choice(list(TEACHER_SHARES), seats, p=list(TEACHER_SHARES.values()))
    styles = np.where(random.random(seats) < 0.7, styles[:, :1], styles)  # tables are often alike
    styles[random.random(seats) < own_share] = SELF
    styles[np.arange(rounds), random.integers(players)] = SELF
    terms["styles"], terms["company"] = styles, NONE
    return terms


def draw_company(rounds: int, own_share: float, random: Random) -> Record:
    """As `draw_terms`, but in most rounds the rivals are of one kind, and the policy is told."""
    terms = draw_terms(rounds, own_share, random)
    company = random.choice(list(COMPANY_SHARES), rounds, p=list(COMPANY_SHARES.values()))
    terms["company"], told = company, company != NONE
    terms["styles"][told] = np.where(company == PEEKERS, TREE_SEARCH, company)[told, None]

    # The tree searches stand in for bots that play by the usual rules.
    usual, options = np.isin(company, (TREE_SEARCH, PEEKERS)), Options()
    terms["players"][usual], terms["scoring"][usual] = options.players, 0
    terms["hand_size"][usual] = random.choice(options.hand_sizes, usual.sum())
    terms["turns_a_card"][usual] = terms["hook"][usual] = True
    terms["styles"][told, random.integers(terms["players"][told])] = SELF
    return terms


@compiled
def deal_round(table: Record, terms: Record, random: Random) -> None:
    players, size = terms.players, terms.hand_size
    deck = np.arange(52)
    for place in range(players * size + 1):
        other = place + random_below(52 - place, random)
        deck[place], deck[other] = deck[other], deck[place]
    turned = deck[players * size] if terms.turns_a_card else NONE
    trump = turned // 13 if terms.turns_a_card else terms.trump
    begin(table, players, size, 0, trump, turned, terms.hook)
    for place in range(players * size):
        table.hands[place % players] |= 1 << deck[place]
