"""What can be seen of a round: by everyone (`Position`) and from one seat (`View`)."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from . import laws
from .cards import Card, Move, Suit, mask_of, members_of
from .options import Options


class Phase(Enum):
    BIDDING = "bidding"
    PLAYING = "playing"
    OVER = "over"


class Play(NamedTuple):
    seat: int
    card: Card


class Trick(NamedTuple):
    plays: tuple[Play, ...]
    winner: int


@dataclass(frozen=True, slots=True)
class Position:
    """The public facts of a round."""

    options: Options
    dealer: int
    hand_size: int
    turned: Card | None
    trump: Suit | None
    to_act: int | None
    bids: tuple[int | None, ...]
    """By seat, and None for a seat that has yet to bid or whose bid is hidden."""
    tricks: tuple[Trick, ...]
    """The finished tricks."""
    trick: tuple[Play, ...]
    """The trick being played."""

    @property
    def phase(self) -> Phase:
        if self.to_act is None:
            return Phase.OVER
        return Phase.BIDDING if None in self.bids else Phase.PLAYING

    @property
    def has_hook(self) -> bool:
        return self.options.has_hook(self.hand_size)

    @property
    def is_forehead(self) -> bool:
        """Whether each player sees every card but their own in this round."""
        return self.options.has_forehead(self.hand_size)

    @property
    def bids_are_hidden(self) -> bool:
        """Whether simultaneous bids are still coming in."""
        return self.options.simultaneous and self.phase is Phase.BIDDING

    @property
    def total_bid(self) -> int:
        return sum(bid or 0 for bid in self.bids)

    @property
    def barred_bid(self) -> int | None:
        """The bid that the hook denies the seat to act, if any."""
        last_to_bid = self.phase is Phase.BIDDING and self.to_act == self.dealer
        barred = laws.barred_bid(self.has_hook, last_to_bid, self.hand_size, self.total_bid)
        return None if barred == laws.NONE else barred

    @property
    def possible_bids(self) -> tuple[int, ...]:
        """Every bid for this hand size, with the one that the hook may bar."""
        return possible_bids(self.hand_size)

    @property
    def legal_bids(self) -> tuple[int, ...]:
        """Those open to the seat to act: none once the bidding is over."""
        if self.phase is not Phase.BIDDING:
            return ()
        hook, is_dealer = self.has_hook, self.to_act == self.dealer
        return members_of(laws.legal_bids(hook, is_dealer, self.hand_size, self.total_bid))

    @property
    def led_suit(self) -> Suit | None:
        return self.trick[0].card.suit if self.trick else None

    @property
    def taken(self) -> tuple[int, ...]:
        """Tricks won so far, by seat."""
        winners = [trick.winner for trick in self.tricks]
        return tuple(winners.count(seat) for seat in range(self.options.players))

    @property
    def history(self) -> tuple[tuple[int, Move], ...]:
        """Every move so far, in order, each with the seat that made it."""
        order = bidding_order(self.dealer, self.options.players)
        bids = [(seat, bid) for seat in order if (bid := self.bids[seat]) is not None]
        return (*bids, *(play for trick in self.tricks for play in trick.plays), *self.trick)

    def beats(self, card: Card, best: Card) -> bool:
        return laws.beats(card.index, best.index, _index_of(self.trump))

    def best_of(self, plays: tuple[Play, ...]) -> Play:
        """The play that wins a trick, or is winning it so far."""
        best = plays[0]
        for play in plays[1:]:
            if self.beats(play.card, best.card):
                best = play
        return best

    def _moves_from(self, hand: tuple[Card, ...]) -> tuple[Move, ...]:
        if self.phase is Phase.BIDDING:
            return self.legal_bids
        led, trump = _index_of(self.led_suit), _index_of(self.trump)
        allowed = laws.playable(mask_of(hand), led, trump, self.options.must_trump)
        return tuple(card for card in hand if allowed >> card.index & 1)


@dataclass(frozen=True, slots=True)
class View(Position):
    """A round as one seat sees it. Bots and templates get this, so it holds nothing hidden."""

    seat: int
    hand: tuple[Card, ...]
    """Empty in a forehead round."""
    foreheads: tuple[Card | None, ...] = ()
    """In a forehead round, each rival's unplayed card by seat. This seat's own is None."""

    @property
    def holds_unseen_card(self) -> bool:
        """Whether this seat has a card on its forehead."""
        return self.is_forehead and not self.dealt

    def legal_moves(self) -> list[Move]:
        """This seat's choices: none unless it is to act, nor for a card that it cannot see."""
        return list(self._moves_from(self.hand)) if self.to_act == self.seat else []

    @property
    def dealt(self) -> tuple[Card, ...]:
        """This seat's hand as it was dealt, as far as it has seen it."""
        played = (m for seat, m in self.history if seat == self.seat and isinstance(m, Card))
        return tuple(sorted((*self.hand, *played)))

    @property
    def needs(self) -> int:
        """Tricks still needed for this seat's bid: below zero once it is over the bid."""
        return (self.bids[self.seat] or 0) - self.taken[self.seat]


def _index_of(suit: Suit | None) -> int:
    return laws.NONE if suit is None else suit


def possible_bids(hand_size: int) -> tuple[int, ...]:
    return members_of(laws.legal_bids(False, False, hand_size, 0))


def bidding_order(dealer: int, players: int) -> tuple[int, ...]:
    return tuple(laws.left_of(dealer, players, places) for places in range(1, players + 1))
