"""Chance that can be repeated."""

from random import Random

from ..rules.position import View


def random_for(view: View, seed: int | None) -> Random:
    """A random stream that depends on nothing but the seed and what the seat has seen."""
    if seed is None:
        return Random()
    cards = view.foreheads or view.hand
    return Random(f"{seed} {view.seat} {view.turned} {cards} {view.history}")
