"""Play rounds with the current network and record each choice for learning."""

import numpy as np

from game.engine.laws import NONE
from game.engine.options import LARGEST_HANDS
from game.engine.scoring import SCORINGS
from game.engine.search import features
from game.engine.search.compiled import Floats, Ints, Record, blank, compiled
from game.engine.search.network import (
    MIND,
    MISSES,
    attune,
    forecast_tricks,
    pick,
    weigh_moves,
)
from game.engine.search.rules_of_thumb import thumb_move
from game.engine.search.table import (
    MAX_HAND,
    MAX_PLIES,
    MAX_SEATS,
    TABLE,
    apply,
    begin,
    distinct_moves,
    payoffs_of,
)

MAX_CHOICES = max(LARGEST_HANDS.values()) + 1
TRACE = 0.75
"""λ: how far a choice is judged by the real outcome rather than by the next forecast."""
LEARNER, THUMB, ERRATIC = range(3)

CHOICE = np.dtype(
    [
        ("view_facts", np.uint16, (features.MAX_VIEW_FACTS,)),
        ("move_facts", np.uint16, (MAX_CHOICES, features.MOVE_FACTS)),
        ("scoring", np.float32, (features.SCORING_FACTS,)),
        ("forecast", np.float32, (MISSES,)),  # as forecast, then overwritten by its target
        ("value", np.float32),  # likewise, in units of a made bid of zero
        ("advantage", np.float32),
        ("view_fact_count", np.int8),
        ("move_count", np.int8),
        ("chosen", np.int8),
        ("seat", np.int8),
        ("bidding", np.bool_),
        ("fewest", np.int8),  # the range of forecast outputs that can still happen
        ("most", np.int8),
    ],
    align=True,
)


def play(network: Record, wanted: int, random: np.random.Generator) -> Record:
    """About `wanted` choices from whole rounds, over every rule that the site offers."""
    rounds = wanted // 4
    players = random.choice(list(LARGEST_HANDS), rounds, p=[0.13, 0.52, 0.13, 0.11, 0.11])
    largest = np.array([LARGEST_HANDS.get(count, 0) for count in range(MAX_SEATS + 1)])
    sizes = random.integers(1, largest[players] + 1)
    scorings = random.choice(len(SCORINGS), rounds, p=[0.56, 0.14, 0.1, 0.1, 0.1])
    # Some opponents are weak or careless, since real ones are.
    styles = random.choice(3, (rounds, MAX_SEATS), p=[0.8, 0.12, 0.08])
    payoffs = np.stack([payoffs_of(scheme) for scheme in SCORINGS.values()])
    choices = np.zeros(wanted, CHOICE)
    table, mind = blank(TABLE), blank(MIND)
    used = _play_rounds(
        network, mind, table, choices, players, sizes, scorings, styles, payoffs, random
    )
    return choices[:used]


@compiled
def _play_rounds(
    network: Record,
    mind: Record,
    table: Record,
    choices: Record,
    players: Ints,
    sizes: Ints,
    scorings: Ints,
    styles: Ints,
    payoffs: Floats,
    random: np.random.Generator,
) -> int:
    used = 0
    for index in range(len(players)):
        if used + MAX_PLIES > len(choices):
            break
        payoff = payoffs[scorings[index]]
        scoring = features.describe_scoring(payoff)
        attune(network, mind, payoff)
        _deal(table, players[index], sizes[index], random)
        first = used
        while table.tricks_left:
            style = styles[index, table.to_act]
            if style == THUMB:
                move = thumb_move(table, payoff)
            elif style == ERRATIC and not table.bidding and random.random() < 0.4:
                move = mind.moves[int(random.random() * distinct_moves(table, mind.moves))]
            else:
                found = weigh_moves(network, mind, table, 1.0 if style == LEARNER else 4.0)
                place = pick(mind.odds, found, random.random())
                move = mind.moves[place]
                if found > 1 and style == LEARNER:
                    _record(choices[used], network, mind, table, found, place, payoff, scoring)
                    used += 1
            apply(table, move)
        for seat in range(table.players):
            _settle(choices[first:used], table, seat, payoff)
    return used


@compiled
def _deal(table: Record, players: int, size: int, random: np.random.Generator) -> None:
    deck = np.arange(52)
    for place in range(players * size + 1):
        other = place + int(random.random() * (52 - place))
        deck[place], deck[other] = deck[other], deck[place]
    turned = deck[players * size]
    trump = turned // 13
    if random.random() < 0.14:  # a house rule: a fixed suit or no trump, and no card is turned
        turned, trump = NONE, (NONE if random.random() < 0.5 else 0)
    begin(table, players, size, 0, trump, turned, random.random() < 0.85)
    for place in range(players * size):
        table.hands[place % players] |= 1 << deck[place]


@compiled
def _record(
    choice: Record,
    network: Record,
    mind: Record,
    table: Record,
    found: int,
    place: int,
    payoffs: Floats,
    scoring: Floats,
) -> None:
    seat = choice.seat = table.to_act
    choice.bidding = table.bidding
    choice.move_count, choice.chosen = found, place
    choice.view_fact_count = mind.view_fact_count
    for fact in range(mind.view_fact_count):
        choice.view_facts[fact] = mind.view_facts[fact]
    for fact in range(features.SCORING_FACTS):
        choice.scoring[fact] = scoring[fact]
    for option in range(found):
        features.describe_move(table, mind.moves[option], mind.move_facts)
        for fact in range(features.MOVE_FACTS):
            choice.move_facts[option, fact] = mind.move_facts[fact]

    forecast_tricks(network, mind, table)
    if table.bidding:
        choice.value = mind.forecast[MISSES]
        return
    bid, taken = table.bids[seat], table.taken[seat]
    choice.fewest = MAX_HAND + taken - bid
    choice.most = choice.fewest + table.tricks_left
    for tricks in range(taken, taken + table.tricks_left + 1):
        choice.forecast[MAX_HAND + tricks - bid] = mind.odds[tricks]
        choice.value += mind.odds[tricks] * payoffs[bid, tricks] / payoffs[0, 0]


@compiled
def _settle(choices: Record, table: Record, seat: int, payoffs: Floats) -> None:
    """Work back from the round's outcome to each choice's targets and advantage."""
    bid, taken = table.bids[seat], table.taken[seat]
    value = payoffs[bid, taken] / payoffs[0, 0]
    outcome = np.zeros(MISSES, np.float32)
    outcome[MAX_HAND + taken - bid] = 1
    for index in range(len(choices) - 1, -1, -1):
        choice = choices[index]
        if choice.seat != seat:
            continue
        expected, choice.value = choice.value, value
        choice.advantage = value - expected
        value = TRACE * value + (1 - TRACE) * expected
        for miss in range(MISSES):
            forecast, choice.forecast[miss] = choice.forecast[miss], outcome[miss]
            outcome[miss] = TRACE * outcome[miss] + (1 - TRACE) * forecast
