"""One error for each kind of bad move or rule. Each message can be shown to the player."""


class OptionsError(ValueError):
    """Rules that cannot work. `field` names the option, or the term of a scoring, to change."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.field = field

    def __str__(self) -> str:
        return str(self.args[1])


class IllegalMoveError(ValueError):
    """The move is not allowed in this position."""


class WrongPhaseError(IllegalMoveError):
    """A card during the bidding, a bid during the play, or either once the round is over."""


class BidOutOfRangeError(IllegalMoveError):
    """A bid below zero or above the hand size."""


class HookedBidError(IllegalMoveError):
    """The one bid that the dealer may not make."""


class CardNotHeldError(IllegalMoveError):
    """A card that is not in the player's hand."""


class MustFollowSuitError(IllegalMoveError):
    """A card of another suit from a player who can follow."""


class MustTrumpError(IllegalMoveError):
    """Under must-trump, a discard from a player who cannot follow but holds a trump."""
