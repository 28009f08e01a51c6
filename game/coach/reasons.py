"""Why a move makes sense, in one sentence. Every claim is checked against the seat's view."""

from game.engine import Advice
from game.engine.rules.cards import DECK, Card
from game.engine.rules.position import View, bidding_order

HOPELESS = 0.02
ACE = Card.parse("AS").rank
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def reason_for(view: View, advice: Advice) -> str:
    move = advice.move
    if not isinstance(move, Card):
        return _for_bid(view)
    if len(view.legal_moves()) == 1:
        return "It is the only card you may play."
    if advice.chance < HOPELESS and 0 <= view.needs <= len(view.hand):
        return "Your bid is almost surely lost, and this salvages the most points."
    return _for_follow(view, move) if view.trick else _for_lead(view, move)


def unseen_cards(view: View) -> list[Card]:
    seen = {*view.hand, view.turned, *view.foreheads, *(move for _, move in view.history)}
    return [card for card in DECK if card not in seen]


def sure_tricks(view: View) -> list[Card]:
    """The trumps in hand that no unseen card can beat."""
    rivals = [card for card in unseen_cards(view) if card.suit == view.trump]
    trumps = [card for card in view.hand if card.suit == view.trump]
    return [card for card in trumps if all(card > rival for rival in rivals)]


def _some(count: int, thing: str) -> str:
    number = NUMBERS[count] if count < len(NUMBERS) else count
    return f"{number} {thing}{'' if count == 1 else 's'}"


def _for_bid(view: View) -> str:
    trumps = [card for card in view.hand if card.suit == view.trump]
    aces = sum(card.rank == ACE for card in view.hand if card not in trumps)
    if view.is_forehead:
        shown = sum(card is not None and card.suit == view.trump for card in view.foreheads)
        holding = f"You can’t see your own card, and the others show {_some(shown, 'trump')}"
    elif view.hand_size == 1:
        holding = _only_card(view, view.hand[0])
    elif sure := sure_tricks(view):
        holding = f"You hold {_some(len(trumps), 'trump')}, with {_some(len(sure), 'sure trick')}"
    elif view.trump is None:
        holding = f"You hold {_some(aces, 'ace')}, with no trump to fear"
    else:
        holding = f"You hold {_some(len(trumps), 'trump')} and {_some(aces, 'side ace')}"
    if view.barred_bid is not None:
        return f"{holding}; the hook bars {view.barred_bid}."
    if any(bid is not None for bid in view.bids):
        return f"{holding}; the others have bid {view.total_bid} so far."
    return f"{holding}; you lead first." if _leads_first(view) else f"{holding}."


def _leads_first(view: View) -> bool:
    return bidding_order(view.dealer, view.options.players)[0] == view.seat


def _only_card(view: View, card: Card) -> str:
    if card.suit != view.trump and not _leads_first(view):
        return f"Your card is not a trump, so it can win only if {card.suit.word} are led"
    stronger = sum(view.beats(other, card) for other in unseen_cards(view))
    return f"Your card can be beaten by {_some(stronger, 'unseen card')}"


def _covered(view: View, card: Card) -> str:
    """Says so if the tricks still needed are certain without `card`."""
    sure = [other for other in sure_tricks(view) if other != card]
    if not 0 < view.needs <= len(sure):
        return ""
    if len(sure) == 1:
        which = "your one trick" if view.bids[view.seat] == 1 else "the last trick you need"
        return f"Your trump {sure[0].name.split()[0]} is already {which}"
    return "Your top trumps already cover your bid"


def _standing(view: View) -> str:
    if view.needs > len(view.hand):
        return "Your bid is out of reach"
    if view.needs > 0:
        return f"You need {_some(view.needs, 'more trick')}"
    return "You want no more tricks" if view.needs == 0 else "You are already over your bid"


def _for_lead(view: View, card: Card) -> str:
    same_suit = [other for other in unseen_cards(view) if other.suit == card.suit]
    higher = sum(other > card for other in same_suit)
    suit = "trump" if card.suit == view.trump else card.suit.word.removesuffix("s")
    if card in sure_tricks(view):
        return f"{_standing(view)}, and no card can beat this one."
    if not higher:
        return f"{_standing(view)}, and no unseen {suit} is higher."
    rank = f"{_some(higher, f'unseen {suit}')} {'is' if higher == 1 else 'are'} higher"
    if higher == len(same_suit):
        rank = f"every unseen {suit} is higher"
    return f"{_covered(view, card) or _standing(view)}, and {rank}."


def _for_follow(view: View, card: Card) -> str:
    best = view.best_of(view.trick).card
    legal = [move for move in view.legal_moves() if isinstance(move, Card)]
    winners = [other for other in legal if view.beats(other, best)]
    if card in winners:
        is_last = len(view.trick) == view.options.players - 1
        if view.needs == 0 and winners == legal:
            return f"Every card you may play beats the {best.name}."
        if is_last or not any(view.beats(other, card) for other in unseen_cards(view)):
            return f"{_standing(view)}, and it is sure to take this one."
        return f"{_standing(view)}, and it beats the {best.name} for now."
    if covered := _covered(view, card):
        return f"{covered}, so let this one go."
    if view.needs == 0:
        return f"{_standing(view)}, and it goes safely under the {best.name}."
    if winners:
        return f"It lets this trick go and keeps your {max(winners).name} for later."
    return f"Nothing you may play beats the {best.name}, and this is the card to spare."
