"""The Standard level, and the bid helper that shows how it bids."""

from dataclasses import dataclass

from ..rules.cards import Card, Move
from ..rules.position import Phase, View
from . import forehead
from .turns import choices_in


@dataclass(frozen=True)
class Standard:
    """Plays by heuristics, with no chance involved."""

    seed: int | None = None

    def choose(self, view: View) -> Move:
        from .compiled.heuristics import heuristic_card
        from .compiled.state import decode, payoffs_of, state_of

        moves = choices_in(view)
        if len(moves) == 1:
            return moves[0]
        if view.phase is Phase.BIDDING:
            return estimate_bid(view).bid
        return decode(heuristic_card(state_of(view), payoffs_of(view)), view)


@dataclass(frozen=True)
class BidEstimate:
    bid: int
    chances: dict[Card, float]
    """Roughly how likely each card is to take a trick. Empty in a forehead round."""
    tricks: float
    """How many the hand can expect."""


def estimate_bid(view: View) -> BidEstimate:
    """What the bid helper shows, and what Standard bids."""
    from .compiled.heuristics import heuristic_bid, trick_chance
    from .compiled.state import payoffs_of, state_of

    if view.phase is not Phase.BIDDING or view.to_act != view.seat:
        raise ValueError("It is not this seat’s turn to bid.")
    if view.is_forehead:
        chance = forehead.trick_chance(view)
        bid = max(view.legal_bids, key=lambda bid: forehead.expected_points(view, bid, chance))
        return BidEstimate(bid, {}, chance)
    state = state_of(view)
    chances = {card: trick_chance(state, view.seat, card.index) for card in view.hand}
    return BidEstimate(heuristic_bid(state, payoffs_of(view)), chances, sum(chances.values()))
