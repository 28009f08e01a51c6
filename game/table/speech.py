"""The table in sentences, which speech.js gives to a screen reader."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from game.engine import Card, Phase, Suit, View
from game.engine.rules.position import bidding_order
from game.shared import words
from game.shared.language_cache import cache_by_language
from game.shared.words import card_in_sentence, card_name, sentence

from .hand_order import in_hand_order


@cache_by_language
def winning_card(card: Card) -> str:
    return sentence(_("The %(card)s wins."), card=card_in_sentence(card))


@cache_by_language
def standing(taken: int, bid: int | None, name: str | None = None) -> str:
    """Tricks taken, of those bid. With no name, it speaks to their owner."""
    # Translators: tricks taken so far, of those bid.
    words = _("%(name)s has %(taken)d of %(bid)d.") if name else _("You have %(taken)d of %(bid)d.")
    return words % {"name": name, "taken": taken, "bid": bid}


@cache_by_language
def _trump(trump: Suit | None, turned: Card | None) -> str:
    if trump is None:
        return _("There is no trump.")
    said = sentence(_("Trump is %(suit)s."), suit=words.suit_name(trump))
    if turned:
        said += " " + sentence(_("The %(card)s is turned up."), card=card_in_sentence(turned))
    return said


@cache_by_language
def _hand(cards: tuple[Card, ...], trump: Suit | None) -> str:
    if not cards:
        return _("You have no cards left.")
    listed = ", ".join(map(card_name, in_hand_order(cards, trump)))
    return _("Your hand: %(cards)s.") % {"cards": listed}


def bids_made(view: View, names: Sequence[str], mine: int | None) -> str:
    return " ".join(
        words.move_made(names[seat], bid, seat == mine)
        for seat in bidding_order(view.dealer, view.options.players)
        if (bid := view.bids[seat]) is not None
    )


@dataclass
class Reader:
    """Each part of a position, as one seat may know it."""

    view: View
    names: Sequence[str]
    mine: int | None
    """None for a watcher."""
    totals: Sequence[int]
    bidders: Collection[int]
    """The seats whose bids are on show."""

    def trump(self) -> str:
        return _trump(self.view.trump, self.view.turned)

    def dealer(self) -> str:
        if self.view.dealer == self.mine:
            return _("You are the dealer.")
        return _("%(name)s is the dealer.") % {"name": self.names[self.view.dealer]}

    def hand(self) -> str:
        view = self.view
        if self.mine is None:
            return _("You are watching, and have no cards.")
        if view.holds_unseen_card:
            own = _("Your card is on your forehead, where you can’t see it.")
        else:
            own = _hand(view.hand, view.trump)
        foreheads = (
            # Translators: on their forehead.
            _("%(name)s shows the %(card)s.")
            % {"name": self.names[seat], "card": card_in_sentence(card)}
            for seat, card in enumerate(view.foreheads)
            if card
        )
        return " ".join([own, *foreheads])

    def bids(self) -> str:
        view = self.view
        if view.bids_are_hidden:
            said = _("The bids are hidden until everyone has bid.")
            return f"{said} {bids_made(view, self.names, self.mine)}".strip()
        if view.phase is Phase.BIDDING:
            return bids_made(view, self.names, self.mine) or _("Nobody has bid yet.")
        return " ".join(
            standing(
                view.taken[seat], view.bids[seat], None if seat == self.mine else self.names[seat]
            )
            for seat in self.bidders
        )

    @cached_property
    def plays(self) -> list[str]:
        """The trick on the table in the order played, with the card that is winning it."""
        view, sentences = self.view, []
        best = view.best_of(view.trick) if view.trick else None
        for play in view.trick:
            said = words.move_made(self.names[play.seat], play.card, play.seat == self.mine)
            # Translators: the card that was just named is the best in the trick so far.
            sentences.append(said + " " + _("It is winning.") if play == best else said)
        return sentences

    def trick(self) -> str:
        return " ".join(self.plays) or _("No card is on the table.")

    def scores(self) -> str:
        return words.totals_read(tuple(self.names), tuple(self.totals), self.mine)
