"""The rules that a table agrees on before a match."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from .cards import Card, Suit
from .scoring import SCORINGS, Scoring

LARGEST_HANDS = {3: 10, 4: 10, 5: 10, 6: 8, 7: 7}
"""The largest hand for each number of players."""
SEQUENCES = {
    "down-up": "Down to one card, then back up",
    "down": "Down to one card",
    "up": "Up from one card",
    "up-down": "Up from one card, then back down",
}
TRUMP_RULES = {
    "turned": "Turn up a card",
    "rotating": "Rotate through the suits and no trump",
    "spades": "Always spades",
}
TRUMP_ROTATION = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS, None)


@dataclass(frozen=True)
class Options:
    players: int = 4
    hook: bool = True
    scoring: str = "standard"
    sequence: str = "down-up"
    trump: str = "turned"
    largest_hand: int | None = None
    """A cap on the hand size, for a quicker match. It never raises the usual largest hand."""

    def __post_init__(self) -> None:
        _require("players", self.players, LARGEST_HANDS)
        _require("hook", self.hook, (True, False))
        _require("scoring", self.scoring, SCORINGS)
        _require("sequence", self.sequence, SEQUENCES)
        _require("trump", self.trump, TRUMP_RULES)
        caps = range(1, max(LARGEST_HANDS.values()) + 1)
        _require("largest_hand", self.largest_hand, (None, *caps))

    @property
    def largest(self) -> int:
        usual = LARGEST_HANDS[self.players]
        return min(usual, self.largest_hand or usual)

    @cached_property
    def hand_sizes(self) -> tuple[int, ...]:
        """The number of cards dealt to each player, round by round."""
        up = tuple(range(1, self.largest + 1))
        down = up[::-1]
        by_sequence = {"down-up": down + up[1:], "down": down, "up": up, "up-down": up + down[1:]}
        return by_sequence[self.sequence]

    @property
    def scheme(self) -> Scoring:
        return SCORINGS[self.scoring]

    def score(self, bid: int, tricks: int) -> int:
        return self.scheme.score(bid, tricks)

    @property
    def turns_a_card(self) -> bool:
        return self.trump == "turned"

    def trump_suit(self, round_index: int, turned: Card | None = None) -> Suit | None:
        if self.trump == "rotating":
            return TRUMP_ROTATION[round_index % len(TRUMP_ROTATION)]
        if self.trump == "spades":
            return Suit.SPADES
        return turned.suit if turned else None


def _require(name: str, value: object, allowed: Collection[object]) -> None:
    # Types are compared too, since 4.0 == 4 and True == 1.
    if not any(type(value) is type(choice) and value == choice for choice in allowed):
        raise ValueError(f"{name} must be one of {', '.join(map(str, allowed))}, not {value!r}.")
