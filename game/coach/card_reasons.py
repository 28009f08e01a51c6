"""Why one card is better than another: what you want, what each card does, and how it ends."""

from game.engine import Card, View
from game.engine.coach import facts
from game.engine.coach.comparison import LIKELY, Cause, Comparison, Harm, Outlook
from game.shared.words import counted
from game.templatetags.cards import percent, tenths

from .phrases import MOST_NAMED, listed, named, often, share

LITTLE_HOPE = 0.1
PROBABLY = 0.8
WORTH_LESS_LATER = 0.15
CLEARLY_LOWER = 3  # unseen cards
RISKS = {
    Harm.SHORT: "the risk is falling short",
    Harm.OVER: "the risk is going over",
    Harm.FEWER_TRICKS: "a miss scores more with more tricks",
    Harm.MORE_TRICKS: "a miss scores more with fewer tricks",
}


def in_full(both: Comparison) -> list[str]:
    return [_aim(both), *_cause_in_full(both), _ending(both)]


def in_brief(both: Comparison) -> list[str]:
    return [f"{RISKS[both.harm]}: {_cause(both)}" if both.harm and both.cause else _ending(both)]


def _aim(both: Comparison) -> str:
    view = both.view
    if both.harm in (Harm.SHORT, Harm.OVER):
        if view.needs == 0:
            return "you want no more tricks"
        return f"you need exactly {counted(view.needs, 'more trick')}"
    scores = RISKS[Harm.MORE_TRICKS if both.takes_too_many else Harm.FEWER_TRICKS]
    if facts.is_bid_lost(view):
        return f"your bid is lost, but {scores}"
    if max(both.worse.advice.chance, both.better.advice.chance) < LITTLE_HOPE:
        return f"your bid is nearly lost, but {scores}"
    return f"you may miss your bid, and {scores}"


def _ending(both: Comparison) -> str:
    worse, better = both.worse, both.better
    if both.harm is Harm.OVER:
        what, instead = f"go over {percent(worse.over)} of the time", percent(better.over)
    elif both.harm is Harm.SHORT:
        what, instead = f"fall short {percent(worse.short)} of the time", percent(better.short)
    else:
        what, instead = f"average {tenths(worse.tricks)} tricks", tenths(better.tricks)
    return f"after {named(worse.move)} you {what}; after {named(better.move)}, {instead}"


def _cause(both: Comparison) -> str:
    """The one difference that matters most. The side that wins more tricks comes first."""
    more, fewer = (both.worse, both.better) if both.takes_too_many else (both.better, both.worse)
    if both.cause is Cause.THIS_TRICK:
        return f"{_on_this_trick(more, 'this trick')}, while {_on_this_trick(fewer, 'it')}"
    if both.cause is Cause.THIRD_CARD and (card := both.third_card):
        return (
            f"after {named(more.move)}, {named(card)} wins {often(more.wins[card])}; "
            f"after {named(fewer.move)}, {share(fewer.wins[card])}"
        )
    return (
        f"if you keep {named(fewer.move)}, it wins later {often(more.wins[fewer.move])}; "
        f"if you keep {named(more.move)}, {share(fewer.wins[more.move])}"
    )


def _on_this_trick(outlook: Outlook, trick: str) -> str:
    view, card = outlook.view, outlook.card
    if best := facts.beaten_by(view, card):
        return f"{named(card)} loses to {named(best)}"
    if facts.is_sure_to_win(view, card):
        return f"{named(card)} is sure to take {trick}"
    return f"{named(card)} takes {trick} {often(outlook.wins_now)}"


def _cause_in_full(both: Comparison) -> list[str]:
    """The cause, with what there is in the position to learn it by."""
    if both.cause is Cause.THIS_TRICK:
        return [_why_one_wins(both), _cause(both), _the_tricks_to_come(both)]
    if both.cause is Cause.CARD_KEPT:
        return [_which_to_keep(both), _cause(both)]
    if both.cause is Cause.THIRD_CARD and both.third_card:
        return [_what_it_does_for(both.third_card, both), _cause(both)]
    return []


def _why_one_wins(both: Comparison) -> str:
    view, worse, better = both.view, both.worse.card, both.better.card
    strong, weak = (worse, better) if both.takes_too_many else (better, worse)
    if strong.suit == view.trump != weak.suit:
        return f"{named(strong)} is a trump, and {named(weak)} is not"
    few, many = (facts.higher_in_suit(view, card) for card in (strong, weak))
    if view.trick or many - few < CLEARLY_LOWER:
        return ""
    above = f"{few or 'no'} unseen card{'s' if few > 1 else ''} of its suit above it"
    return f"{named(strong)} has {above}, and {named(weak)} has {many}"


def _the_tricks_to_come(both: Comparison) -> str:
    worse, better = both.worse, both.better
    if not both.takes_too_many:
        later = worse.wins[better.card]
        if later < better.wins_now - WORTH_LESS_LATER:
            return f"saved for later, {named(better.card)} wins only {often(later)}"
        return ""
    if both.view.needs <= 0 or both.harm is not Harm.OVER:
        return ""
    if 0 < len(worse.likely_winners) <= MOST_NAMED:
        return f"{listed(worse.likely_winners)} will probably win later anyway"
    if (later := better.wins[worse.card]) > LIKELY:
        return f"there is no hurry: saved for later, {named(worse.card)} wins {often(later)}"
    return ""


def _which_to_keep(both: Comparison) -> str:
    view, worse, better = both.view, both.worse.card, both.better.card
    if both.takes_too_many:
        if facts.beaten_by(view, better):
            return f"this is a safe moment to get rid of {named(better)}: {_loses(view, better)}"
        if facts.is_sure_to_win(view, worse) and facts.is_sure_to_win(view, better):
            return f"either card takes this trick, so use up {named(better)}"
        if both.worse.wins_now >= PROBABLY:
            return f"{named(worse)} will probably take this trick anyway, so use up {named(better)}"
        return f"{_kept(view, better, worse)} is more dangerous to hold than {named(worse)}"
    if facts.beaten_by(view, worse):
        return f"{named(worse)} is wasted here: {_loses(view, worse)}"
    if facts.is_sure_to_win(view, better):
        return f"{named(better)} is enough to take this trick, so save {named(worse)}"
    return f"{_kept(view, worse, better)} is a better card to save than {named(better)}"


def _kept(view: View, card: Card, other: Card) -> str:
    return f"{named(card)}, a trump," if card.suit == view.trump != other.suit else named(card)


def _loses(view: View, card: Card) -> str:
    best = view.best_of(view.trick).card
    if card.suit not in (view.led_suit, view.trump):
        return f"{view.trick[0].card.suit.word} were led, so it can’t win"
    trumped = ", a trump" if best.suit != card.suit else ""
    return f"it loses to {named(best)}{trumped}"


def _what_it_does_for(third: Card, both: Comparison) -> str:
    view, worse, better = both.view, both.worse.card, both.better.card
    wants_to_lose, is_trump = both.takes_too_many, third.suit == view.trump
    if third.suit == worse.suit and worse < third:
        if wants_to_lose and (better.suit != worse.suit or better > worse):
            return f"keep {named(worse)} as a low card to play in place of {named(third)}"
        if not wants_to_lose and better.suit != worse.suit:
            return f"keep {named(worse)} as a guard, so that {named(third)} is not forced out early"
    if facts.is_last_of_suit(view, better) and better.suit != view.trump:
        void = f"playing {named(better)} leaves you with no {better.suit.word}"
        if is_trump and not wants_to_lose:
            return f"{void}, so {named(third)} can trump them"
        if not is_trump and wants_to_lose and facts.may_discard(view):
            return f"{void}, so {named(third)} can be thrown away on them"
    if wants_to_lose:
        return f"the danger is {named(third)}, which is harder to lose after {named(worse)}"
    return f"think ahead to {named(third)}, which is harder to win with after {named(worse)}"
