"""The small pieces that the coach's sentences are made of."""

from collections.abc import Sequence

from django.utils.text import get_text_list

from game.engine import Card, Move
from game.engine.coach.comparison import Comparison
from game.templatetags.cards import percent, tenths

MOST_NAMED = 3
"""A longer list of cards is counted, or left out."""


def named(move: Move) -> str:
    return f"the {move.name}" if isinstance(move, Card) else f"a bid of {move}"


def listed(cards: Sequence[Card]) -> str:
    return str(get_text_list([named(card) for card in cards], "and"))


def share(chance: float) -> str:
    """A sample is no proof, so a card never wins none of the time or all of it."""
    return {"0%": "under 1%", "100%": "over 99%"}.get(percent(chance), percent(chance))


def often(chance: float) -> str:
    return f"{share(chance)} of the time"


def figures(both: Comparison) -> list[str]:
    """All that is said where there is no simple reason."""
    succeeds = "is made" if both.is_bid else "makes your bid"
    return [
        f"{named(each.move)} {succeeds} {percent(each.chance)} of the time, "
        f"and averages {tenths(each.points)} points"
        for each in (both.worse.advice, both.better.advice)
    ]
