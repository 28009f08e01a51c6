"""Cards and suits."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

RANK_CODES = "23456789TJQKA"
SUIT_CODES = "CDHS"
RANK_LABELS = (*"23456789", "10", *"JQKA")
RANK_NAMES = (*RANK_LABELS[:9], "jack", "queen", "king", "ace")


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def word(self) -> str:
        return self.name.lower()


SUITS = tuple(Suit)


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """One of the 52 cards. Cards sort by suit and then by rank, aces high."""

    index: int

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a code such as "TH", in either letter case. "10H" works too."""
        try:
            return _BY_CODE[text.strip().upper().replace("10", "T")]
        except KeyError:
            raise ValueError(
                f"{text!r} is not a card: give a rank ({RANK_CODES}), then a suit ({SUIT_CODES})."
            ) from None

    @property
    def suit(self) -> Suit:
        return SUITS[self.index // 13]

    @property
    def rank(self) -> int:
        """From 0 for a two to 12 for an ace."""
        return self.index % 13

    @property
    def label(self) -> str:
        """The rank as it is printed in the corner of the card."""
        return RANK_LABELS[self.rank]

    @property
    def name(self) -> str:
        return f"{RANK_NAMES[self.rank]} of {self.suit.word}"

    def __str__(self) -> str:
        return RANK_CODES[self.rank] + SUIT_CODES[self.suit]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


DECK = tuple(Card(index) for index in range(52))
_BY_CODE = {str(card): card for card in DECK}

Move = int | Card
"""A bid or a card."""


def parse_move(text: str) -> Move:
    """Read a bid ("3") or a card ("TH"): the inverse of `str(move)`."""
    return int(text) if text.strip().isdecimal() else Card.parse(text)


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(Card.parse(code) for code in text.split())


def mask_of(cards: Iterable[Card]) -> int:
    """A set of cards as one integer, with bit `card.index` set for each."""
    return sum(1 << card.index for card in cards)


def members_of(mask: int) -> tuple[int, ...]:
    """The bids or card indexes in a set, in rising order."""
    return tuple(bit for bit in range(mask.bit_length()) if mask >> bit & 1)
