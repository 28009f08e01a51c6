"""The game in the players' words."""

from collections.abc import Sequence

from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, npgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from game.engine import Card, Move, Suit, made_bid
from game.engine.rules.scoring import places

from .language_cache import cache_by_language

SUIT_NAMES = {
    # Translators: a suit, alone and in sentences: "follow clubs", "no clubs", "ace of clubs".
    Suit.CLUBS: gettext_lazy("clubs"),
    Suit.DIAMONDS: gettext_lazy("diamonds"),
    Suit.HEARTS: gettext_lazy("hearts"),
    Suit.SPADES: gettext_lazy("spades"),
}
RANK_NAMES = {
    "J": pgettext_lazy("card", "jack"),
    "Q": pgettext_lazy("card", "queen"),
    "K": pgettext_lazy("card", "king"),
    "A": pgettext_lazy("card", "ace"),
}
CARDS_IN_A_SENTENCE = {
    # Translators: these five fill each "the %(card)s". If your article depends on the card, put
    # it here ("la dame de %(suit)s") and leave it out of those sentences. A card that opens a
    # message gets a capital, but one that opens a later sentence of it does not.
    "J": pgettext_lazy("card in a sentence", "jack of %(suit)s"),
    "Q": pgettext_lazy("card in a sentence", "queen of %(suit)s"),
    "K": pgettext_lazy("card in a sentence", "king of %(suit)s"),
    "A": pgettext_lazy("card in a sentence", "ace of %(suit)s"),
}
NUMBER_CARD_IN_A_SENTENCE = pgettext_lazy("card in a sentence", "%(rank)s of %(suit)s")


@cache_by_language
def suit_name(suit: Suit) -> str:
    return str(SUIT_NAMES[suit])


@cache_by_language
def card_name(card: Card) -> str:
    """As a label, which has no article in any language."""
    rank = RANK_NAMES.get(card.label, card.label)
    # Translators: a card’s label, with no article: "queen of hearts", "7 of clubs".
    return _("%(rank)s of %(suit)s") % {"rank": rank, "suit": suit_name(card.suit)}


@cache_by_language
def card_in_sentence(card: Card) -> str:
    """It may bring its own article, since in some languages that depends on the card."""
    words = CARDS_IN_A_SENTENCE.get(card.label, NUMBER_CARD_IN_A_SENTENCE)
    return words % {"rank": card.label, "suit": suit_name(card.suit)}


def sentence(words: StrOrPromise, /, **values: object) -> str:
    """Fill in a sentence that a translation may open with a card or a suit."""
    return str(capfirst(words % values))


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


@cache_by_language
def move_made(name: str, move: Move, is_mine: bool) -> str:
    if isinstance(move, Card):
        words = _("You play the %(card)s.") if is_mine else _("%(name)s plays the %(card)s.")
        return words % {"name": name, "card": card_in_sentence(move)}
    # Translators: said as the bid is made.
    words = _("You bid %(bid)d.") if is_mine else _("%(name)s bids %(bid)d.")
    return words % {"name": name, "bid": move}


def trick_taken(name: str, is_mine: bool) -> str:
    return _("You take the trick.") if is_mine else _("%(name)s takes the trick.") % {"name": name}


@cache_by_language
def balance(total_bid: int, hand_size: int, all_in: bool) -> str:
    """Whether the table is over- or underbid."""
    extra = total_bid - hand_size
    if not all_in:
        # Translators: the sum of everyone’s bids. These four must fit a phone’s title bar.
        words = _("%(total)d bid so far")
    elif extra > 0:
        # Translators: the bids add up to more than the tricks. "Under" is fewer, "even" the same.
        words = _("%(total)d bid, %(gap)d over")
    else:
        words = _("%(total)d bid, %(gap)d under") if extra else _("%(total)d bid, even")
    return words % {"total": total_bid, "gap": abs(extra)}


def round_verdict(bid: int, tricks: int) -> str:
    if made_bid(bid, tricks):
        return _("You made your bid")
    gap = abs(tricks - bid)
    if tricks > bid:
        # Translators: took so many tricks more than the bid.
        words = ngettext("You were %(gap)d over", "You were %(gap)d over", gap)
    else:
        # Translators: took so many tricks fewer than the bid.
        words = ngettext("You were %(gap)d short", "You were %(gap)d short", gap)
    return words % {"gap": gap}


@cache_by_language
def totals_read(names: tuple[str, ...], points: tuple[int, ...], mine: int | None) -> str:
    """Everyone's total, the leader's first."""
    sentences = []
    for seat, total in sorted(enumerate(points), key=lambda each: -each[1]):
        if seat == mine:
            words = ngettext("You have %(total)d point.", "You have %(total)d points.", abs(total))
        else:
            words = ngettext(
                "%(name)s has %(total)d point.", "%(name)s has %(total)d points.", abs(total)
            )
        sentences.append(words % {"name": names[seat], "total": total})
    return " ".join(sentences)


def match_verdict(names: Sequence[str], totals: Sequence[int], mine: int | None = None) -> str:
    """`mine` is the reader's own seat, if they have one."""
    winners = [seat for seat, place in enumerate(places(totals)) if place == 1]
    best = max(totals)
    count = abs(best)
    if len(winners) > 1 and mine in winners:
        words = npgettext(
            "one of the names is “You”",
            "%(names)s share the win with %(points)s point.",
            "%(names)s share the win with %(points)s points.",
            count,
        )
    elif len(winners) > 1:
        words = ngettext(
            "%(names)s share the win with %(points)s point.",
            "%(names)s share the win with %(points)s points.",
            count,
        )
    elif winners == [mine]:
        words = ngettext("You win with %(points)s point.", "You win with %(points)s points.", count)
    else:
        words = ngettext(
            "%(names)s wins with %(points)s point.", "%(names)s wins with %(points)s points.", count
        )
    listed = get_text_list([names[seat] for seat in winners], _("and"))
    return words % {"names": listed, "points": str(best).replace("-", "−")}
