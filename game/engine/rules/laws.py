"""The laws of dealing, bidding and trick-taking.

They work on plain integers so that `Round` and the compiled bots run the very same code.
A card is its `Card.index`, and a set of cards or of bids is a bit mask.
"""

from collections.abc import Sequence

WHOLE_SUIT = (1 << 13) - 1
NONE = -1
"""No suit, no card or no bid."""


def left_of(seat: int, players: int, places: int = 1) -> int:
    return (seat + places) % players


def hand_dealt(deck: Sequence[int], seat: int, hand_size: int) -> int:
    """A seat's cards from a shuffled deck."""
    hand = 0
    for place in range(seat * hand_size, (seat + 1) * hand_size):
        hand |= 1 << deck[place]
    return hand


def card_turned(deck: Sequence[int], players: int, hand_size: int) -> int:
    """The top card of the stock."""
    return deck[players * hand_size]


def barred_bid(hook: bool, is_dealer: bool, hand_size: int, bid_so_far: int) -> int:
    """The hook: the dealer may not bring the bids to the number of tricks."""
    if hook and is_dealer and bid_so_far <= hand_size:
        return hand_size - bid_so_far
    return NONE


def legal_bids(hook: bool, is_dealer: bool, hand_size: int, bid_so_far: int) -> int:
    """Any number from zero to the hand size, but for the barred one."""
    bids = (1 << hand_size + 1) - 1
    barred = barred_bid(hook, is_dealer, hand_size, bid_so_far)
    return bids if barred == NONE else bids & ~(1 << barred)


def made_bid(bid: int, tricks: int) -> bool:
    """Only the exact number of tricks makes a bid."""
    return tricks == bid


def playable(hand: int, led_suit: int, trump: int, must_trump: bool) -> int:
    """Follow suit if you can, or else trump if you must and can. Otherwise play anything."""
    if led_suit == NONE:
        return hand
    following = hand & (WHOLE_SUIT << 13 * led_suit)
    if not following and must_trump and trump != NONE:
        following = hand & (WHOLE_SUIT << 13 * trump)
    return following if following else hand


def suits_lacked(suit_played: int, led_suit: int, trump: int, must_trump: bool) -> int:
    """What `playable` implies about a hand: a bit for each suit that it cannot hold."""
    if suit_played == led_suit:
        return 0
    if must_trump and trump != NONE and suit_played != trump:
        return 1 << led_suit | 1 << trump
    return 1 << led_suit


def beats(card: int, best: int, trump: int) -> bool:
    """Whether `card` takes the trick from `best`, the card that is winning it so far."""
    if card // 13 == best // 13:
        return card > best
    return card // 13 == trump
