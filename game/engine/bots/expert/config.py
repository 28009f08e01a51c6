"""The search's settings."""

from dataclasses import dataclass

REMEMBERED_ROUNDS = 4
"""How many of the match's finished rounds Expert reads styles and slips from."""


@dataclass(frozen=True, slots=True)
class SearchConfig:
    """How the search spends its work. It counts deals, not time, so a seed gives one answer."""

    cards: int = 16_000
    """The most cards played out for one move, or for all of them together in `advise`."""
    most_deals: int = 2048
    long_hand: int = 9
    """With so many cards left, search gains little, so it only settles the policy's close calls."""
    proposals: int = 48
    """Metropolis steps between two sampled deals, divided by the cards in hand plus one.

    Late in a round there is more evidence to satisfy, and a hand's likelihood is often cached.
    """
    random_move_rate: float = 0.02
    """The share of a rival's moves taken to be random. At 1, nothing is inferred from them."""
    prior_weight: float = 0.4
    """Standard errors that a move is marked down, for each unit of its `log_prior_gap`."""
    price: float = 4e-7
    """Of playing out one card, as a share of the points at stake in a round."""


BID_ADVICE = SearchConfig(cards=90_000, most_deals=1024)
CARD_ADVICE = SearchConfig(cards=60_000, most_deals=400)
"""Advice works longer than an opponent does, since people read its figures."""
