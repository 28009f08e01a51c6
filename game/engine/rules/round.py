"""One round, with every hand known."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from .. import errors
from .cards import Card, Move
from .laws import left_of
from .options import Options
from .position import Phase, Play, Position, Trick, View


@dataclass(frozen=True, slots=True)
class Round(Position):
    """An immutable position. Only the referee holds one: players get a `view`."""

    hands: tuple[tuple[Card, ...], ...]
    """The cards that each seat has left."""

    @classmethod
    def from_deal(
        cls,
        hands: Iterable[Iterable[Card]],
        turned: Card | None,
        dealer: int,
        options: Options,
        round_index: int = 0,
    ) -> Self:
        """The position before the first bid. `round_index` matters only to rotating trump."""
        dealt = tuple(tuple(sorted(hand)) for hand in hands)
        _check_deal(dealt, turned, dealer, options)
        return cls(
            options=options,
            dealer=dealer,
            hand_size=len(dealt[0]),
            turned=turned,
            trump=options.trump_suit(round_index, turned),
            to_act=left_of(dealer, options.players),
            bids=(None,) * options.players,
            tricks=(),
            trick=(),
            hands=dealt,
        )

    def legal_moves(self) -> list[Move]:
        return [] if self.to_act is None else list(self._moves_from(self.hands[self.to_act]))

    def after(self, move: Move) -> Self:
        """The position once the seat to act has made `move`, or an `IllegalMoveError`."""
        if self.to_act is None:
            raise errors.WrongPhaseError("The round is over.")
        if self.phase is Phase.BIDDING:
            return self._after_bid(self.to_act, self._checked_bid(move))
        return self._after_card(self.to_act, self._checked_card(self.hands[self.to_act], move))

    def view(self, seat: int) -> View:
        if seat not in range(self.options.players):
            raise ValueError(f"There is no seat {seat} at this table.")
        return View(
            options=self.options,
            dealer=self.dealer,
            hand_size=self.hand_size,
            turned=self.turned,
            trump=self.trump,
            to_act=self.to_act,
            bids=self.bids,
            tricks=self.tricks,
            trick=self.trick,
            seat=seat,
            hand=self.hands[seat],
        )

    def scores(self) -> list[int]:
        if self.phase is not Phase.OVER:
            raise ValueError("The round is not over, so it has no scores yet.")
        results = zip(self.bids, self.taken, strict=True)
        return [self.options.score(bid or 0, tricks) for bid, tricks in results]

    def _checked_bid(self, move: Move) -> int:
        if type(move) is not int:
            raise errors.WrongPhaseError("The bidding is not over: make a bid.")
        if move == self.barred_bid:
            raise errors.HookedBidError(hook_reason(move, self.hand_size))
        if move not in self.legal_bids:
            raise errors.BidOutOfRangeError(f"Bid from 0 to {self.hand_size}.")
        return move

    def _checked_card(self, hand: tuple[Card, ...], move: Move) -> Card:
        if not isinstance(move, Card):
            raise errors.WrongPhaseError("The bidding is over: play a card.")
        if move not in hand:
            raise errors.CardNotHeldError("That card is not in your hand.")
        if move not in self._moves_from(hand):
            raise errors.MustFollowSuitError(f"You must follow {self.trick[0].card.suit.word}.")
        return move

    def _after_bid(self, seat: int, bid: int) -> Self:
        bids = (*self.bids[:seat], bid, *self.bids[seat + 1 :])
        return replace(self, bids=bids, to_act=left_of(seat, self.options.players))

    def _after_card(self, seat: int, card: Card) -> Self:
        place = self.hands[seat].index(card)
        hand = self.hands[seat][:place] + self.hands[seat][place + 1 :]
        hands = (*self.hands[:seat], hand, *self.hands[seat + 1 :])
        trick = (*self.trick, Play(seat, card))
        if len(trick) < len(hands):
            return replace(self, hands=hands, trick=trick, to_act=left_of(seat, len(hands)))
        winner = self.best_of(trick).seat
        tricks = (*self.tricks, Trick(trick, winner))
        return replace(self, hands=hands, trick=(), tricks=tricks, to_act=winner if hand else None)


def hook_reason(barred: int, hand_size: int) -> str:
    return f"The dealer can’t bid {barred}: the bids would add up to {hand_size}."


def _check_deal(
    hands: tuple[tuple[Card, ...], ...], turned: Card | None, dealer: int, options: Options
) -> None:
    if len(hands) != options.players:
        raise ValueError(f"{options.players} players need as many hands, not {len(hands)}.")
    if not hands[0] or any(len(hand) != len(hands[0]) for hand in hands):
        raise ValueError("Every hand needs the same number of cards, and at least one.")
    cards = [card for hand in hands for card in hand] + ([turned] if turned else [])
    if not all(isinstance(card, Card) for card in cards):
        raise ValueError("A deal is made of Card values: read codes with Card.parse.")
    if len(set(cards)) != len(cards):
        raise ValueError("The same card appears twice in the deal.")
    if type(dealer) is not int or not 0 <= dealer < options.players:
        raise ValueError(f"The dealer must be a seat from 0 to {options.players - 1}.")
