"""The search's settings."""

from dataclasses import dataclass

REMEMBERED_ROUNDS = 4
"""How many of the match's finished rounds Expert reads its rivals' styles from."""


@dataclass(frozen=True, slots=True)
class SearchConfig:
    """How the search spends its work. It counts deals, not time, so a seed gives one answer."""

    cards: int = 12_000
    """The most cards played out for one move, or for all of them together in `advise`.

    The last tricks, where it pays, get most deals.
    """
    most_deals: int = 1024
    proposals: int = 48
    """Metropolis steps between two sampled deals, divided by the cards in hand plus one.

    Late in a round there is more evidence to satisfy, and a hand's likelihood is often cached.
    """
    random_move_rate: float = 0.02
    """The share of a rival's moves taken to be random. At 1, nothing is inferred from them."""
    prior_weight: float = 0.3
    """Standard errors that a move is marked down, for each unit of its `log_prior_gap`."""
    margin: float = 1.5
    """Standard errors by which a move must trail to be dropped."""


BID_ADVICE = SearchConfig(cards=90_000, most_deals=1024)
CARD_ADVICE = SearchConfig(cards=60_000, most_deals=400)
"""Advice works longer than an opponent does, since people read its figures."""
