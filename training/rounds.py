"""The rounds that training deals: every house rule, and the usual rules most."""

from random import Random as PlainRandom

import numpy as np

from game.engine.bots.compiled.jit import Record, compiled
from game.engine.bots.compiled.state import MAX_HAND, MAX_SEATS, payoff_table, start_round
from game.engine.bots.expert.deals import Random, random_below
from game.engine.bots.expert.network import EASY, POLICY_STYLE, SAMPLER, STANDARD, TREE_SEARCH
from game.engine.rules.laws import NONE, card_turned, hand_dealt
from game.engine.rules.options import LARGEST_HANDS, Options
from game.engine.rules.scoring import SCORINGS, Scoring

TEACHER_SHARES = {SAMPLER: 0.4, TREE_SEARCH: 0.32, STANDARD: 0.22, EASY: 0.06}
USUAL_SHARE = 0.4
"""Of the rounds. The shares below are of the rest."""
PLAYER_SHARES = {3: 0.2, 4: 0.37, 5: 0.19, 6: 0.13, 7: 0.11}
SCORING_SHARES = {
    "standard": 0.36,
    "exact": 0.12,
    "romanian": 0.05,
    "rikiki": 0.08,
    "podrida": 0.05,
    "squared": 0.12,
}
"""The rest go to made-up house scorings."""
HOUSE_SCORINGS = 200
LARGE_HAND_SHARE, MUST_TRUMP_SHARE, SIMULTANEOUS_SHARE = 0.25, 0.22, 0.2
HOOK_SHARE, TURNED_SHARE = 0.8, 0.82

SETUP = np.dtype(
    [
        ("players", np.int64),
        ("hand_size", np.int64),
        ("scoring", np.int64),  # in `TRAINED_SCORINGS`
        ("trump", np.int64),  # if no card is turned
        ("styles", np.int64, (MAX_SEATS,)),
        ("turns_a_card", np.bool_),
        ("hook", np.bool_),
        ("must_trump", np.bool_),
        ("simultaneous", np.bool_),
    ],
    align=True,
)


def _house_scoring(random: PlainRandom) -> Scoring:
    """A zero that scores the hand size is, within one round, just another `zero_bonus`."""
    bid_squared = random.random() < 0.15
    return Scoring(
        bonus=random.choice([0, 1, 5, 5, 10, 10, 10, 10, 20]),
        per_trick_made=0 if bid_squared else random.choice([0, 1, 1, 1, 2, 2, 3, 5, 10]),
        bid_squared=bid_squared,
        zero_bonus=random.choice([None, None, 5, random.randrange(24)]),
        per_trick_missed=random.choice([0, 0, 1]),
        flat_penalty=random.choice([0, 0, 0, 5, 10]),
        penalty=random.choice([0, 0, 0, 1, 2, 5, 10]),
        miss_squared=random.random() < 0.12,
    )


TRAINED_SCORINGS = [
    *(SCORINGS[key] for key in SCORING_SHARES),
    *(_house_scoring(PlainRandom(seed)) for seed in range(HOUSE_SCORINGS)),
]
PAYOFFS = np.stack([payoff_table(scoring, MAX_HAND) for scoring in TRAINED_SCORINGS])
_SCORING_CHANCES = [
    *SCORING_SHARES.values(),
    *[(1 - sum(SCORING_SHARES.values())) / HOUSE_SCORINGS] * HOUSE_SCORINGS,
]
_HAND_LIMITS = np.array(
    [(size, Options(players).most_cards) for players, size in LARGEST_HANDS.items()]
)


def draw_setups(rounds: int, random: Random, usual_share: float = USUAL_SHARE) -> Record:
    """Each round's rules, with a teacher in every seat."""
    setups, varied = np.zeros(rounds, SETUP), random.random(rounds) >= usual_share

    def sometimes(share: float) -> Record:
        return varied & (random.random(rounds) < share)

    players = random.choice(list(PLAYER_SHARES), rounds, p=list(PLAYER_SHARES.values()))
    setups["players"] = players = np.where(varied, players, Options().players)
    usual, most = _HAND_LIMITS[players - min(LARGEST_HANDS)].T
    is_large = sometimes(LARGE_HAND_SHARE) & (most > usual)
    smallest, largest = np.where(is_large, usual + 1, 1), np.where(is_large, most, usual)
    setups["hand_size"] = random.integers(smallest, largest + 1)
    setups["scoring"] = varied * random.choice(len(PAYOFFS), rounds, p=_SCORING_CHANCES)
    setups["trump"] = random.choice([NONE, 0], rounds)
    setups["turns_a_card"] = ~sometimes(1 - TURNED_SHARE) & (players * setups["hand_size"] < 52)
    setups["must_trump"] = sometimes(MUST_TRUMP_SHARE)
    setups["simultaneous"] = sometimes(SIMULTANEOUS_SHARE)
    setups["hook"] = ~sometimes(1 - HOOK_SHARE) & ~setups["simultaneous"]

    seats = (rounds, MAX_SEATS)
    styles = random.choice(list(TEACHER_SHARES), seats, p=list(TEACHER_SHARES.values()))
    is_alike = random.random(seats) < 0.6  # as a table's players often are
    setups["styles"] = np.where(is_alike, styles[:, :1], styles)
    return setups


def seat_policy(setups: Record, random: Random) -> Record:
    """The policy takes one seat of each round, and a share of the rest: at some tables, all."""
    rounds, styles = len(setups), setups["styles"]
    share = random.choice([0.25, 1.0], (rounds, 1), p=[0.6, 0.4])
    styles[random.random(styles.shape) < share] = POLICY_STYLE
    styles[np.arange(rounds), random.integers(setups["players"])] = POLICY_STYLE
    return setups


def options_of(setup: Record) -> Options:
    """Those of a one-round match under the same rules."""
    return Options(
        players=int(setup["players"]),
        hands=(int(setup["hand_size"]),),
        scoring=TRAINED_SCORINGS[setup["scoring"]],
        trump="turned" if setup["turns_a_card"] else "spades",
        no_trump_in_largest=bool(not setup["turns_a_card"] and setup["trump"] == NONE),
        hook=bool(setup["hook"]),
        must_trump=bool(setup["must_trump"]),
        bidding="simultaneous" if setup["simultaneous"] else "in-turn",
    )


@compiled
def deal_round(state: Record, setup: Record, random: Random) -> None:
    players, size = setup.players, setup.hand_size
    deck = list(range(52))
    for place in range(players * size + setup.turns_a_card):
        other = place + random_below(52 - place, random)
        deck[place], deck[other] = deck[other], deck[place]
    turned = card_turned(deck, players, size) if setup.turns_a_card else NONE
    trump = turned // 13 if setup.turns_a_card else setup.trump
    start_round(state, players, size, 0, trump, turned, setup.hook)
    state.must_trump, state.simultaneous = setup.must_trump, setup.simultaneous
    for seat in range(players):
        state.hands[seat] = hand_dealt(deck, seat, size)
