"""Shuffling and dealing."""

from random import Random, SystemRandom

from .cards import DECK
from .laws import left_of
from .options import Options
from .round import Round

SECURE_RANDOM = SystemRandom()


def dealer_of(round_index: int, first_dealer: int, players: int) -> int:
    """The deal passes to the left."""
    return left_of(first_dealer, players, round_index)


def deal(
    options: Options, round_index: int, first_dealer: int, random: Random = SECURE_RANDOM
) -> Round:
    """A round of a match, from a freshly shuffled deck."""
    size = options.hand_sizes[round_index]
    deck = random.sample(DECK, len(DECK))
    hands = [deck[seat * size : (seat + 1) * size] for seat in range(options.players)]
    turned = deck[options.players * size] if options.turns_a_card else None
    dealer = dealer_of(round_index, first_dealer, options.players)
    return Round.from_deal(hands, turned, dealer, options, round_index)
