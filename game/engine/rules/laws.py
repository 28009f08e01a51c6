"""The laws of bidding and trick-taking.

They work on plain integers so that `Round` and the compiled search run the very same code.
A card is its `Card.index`, and a set of cards is a bit mask.
"""

from ..compiled import WHOLE_SUIT, shared

NONE = -1
"""No suit, no card or no bid."""


@shared
def left_of(seat: int, players: int, places: int = 1) -> int:
    return (seat + places) % players


@shared
def barred_bid(hook: bool, is_dealer: bool, hand_size: int, bid_so_far: int) -> int:
    """The hook: the dealer may not bring the bids to the number of tricks."""
    if hook and is_dealer and bid_so_far <= hand_size:
        return hand_size - bid_so_far
    return NONE


@shared
def playable(hand: int, led_suit: int) -> int:
    """Follow suit if you can; otherwise play anything."""
    if led_suit == NONE:
        return hand
    following = hand & (WHOLE_SUIT << 13 * led_suit)
    return following if following else hand


@shared
def beats(card: int, best: int, trump: int) -> bool:
    """Whether `card` takes the trick from `best`, the card that is winning it so far."""
    if card // 13 == best // 13:
        return card > best
    return card // 13 == trump
