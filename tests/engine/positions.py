"""Positions that a person can read, and random ones."""

from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from game.engine import (
    DECK,
    Card,
    Options,
    Round,
    deal,
    make_bot,
    parse_cards,
    parse_move,
    play_bots,
)
from game.engine.rules.options import LARGEST_HANDS, SEQUENCES, TRUMP_RULES
from game.engine.rules.scoring import SCORINGS


def position(*hands, moves="", turned="5H", **options):
    """The last hand deals, so the first one bids and leads first."""
    now = Round.from_deal(
        hands=[parse_cards(hand) for hand in hands],
        turned=turned and Card.parse(turned),
        dealer=len(hands) - 1,
        options=Options(players=len(hands), **options),
    )
    for move in moves.split():
        now = now.after(parse_move(move))
    return now


any_options = st.builds(
    Options,
    players=st.sampled_from(list(LARGEST_HANDS)),
    hook=st.booleans(),
    scoring=st.sampled_from(list(SCORINGS)),
    sequence=st.sampled_from(list(SEQUENCES)),
    trump=st.sampled_from(list(TRUMP_RULES)),
    largest_hand=st.none() | st.integers(1, 10),
)


@st.composite
def random_rounds(draw):
    """Every position of one round of random play."""
    options, random = draw(any_options), Random(draw(st.integers()))
    index = random.randrange(len(options.hand_sizes))
    positions = [deal(options, index, random.randrange(options.players), random)]
    while positions[-1].to_act is not None:
        positions.append(positions[-1].after(random.choice(positions[-1].legal_moves())))
    return positions


@st.composite
def decisions(draw):
    positions = draw(random_rounds())
    return Random(draw(st.integers())).choice(positions[:-1])


def voids(now):
    tricks = [trick.plays for trick in now.tricks] + [now.trick]
    return {
        (seat, plays[0].card.suit)
        for plays in tricks
        for seat, card in plays
        if card.suit != plays[0].card.suit
    }


def redealt(now, seat, random):
    """The same round for `seat`, with the cards that it cannot see swapped around."""
    seen = {now.turned, *now.hands[seat], *(move for _, move in now.history)}
    holders = {card: None for card in DECK if card not in seen}
    holders |= {
        card: other for other, hand in enumerate(now.hands) for card in hand if other != seat
    }
    barred = voids(now)
    for _ in range(300 if len(holders) > 1 else 0):
        one, two = random.sample(sorted(holders), 2)
        if not {(holders[one], two.suit), (holders[two], one.suit)} & barred:
            holders[one], holders[two] = holders[two], holders[one]
    hands = [
        hand if other == seat else tuple(sorted(c for c in holders if holders[c] == other))
        for other, hand in enumerate(now.hands)
    ]
    return replace(now, hands=tuple(hands))


def played_by(level, now, tricks):
    turns = play_bots(now, [make_bot(level, seed=1)] * now.options.players)
    return next(turn.position for turn in turns if len(turn.position.tricks) == tricks)
