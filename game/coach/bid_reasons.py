"""Why one bid is better than another: the cards that it turns on, the others' bids, the scoring."""

from game.engine.bots.forehead import trick_chance
from game.engine.coach import facts
from game.engine.coach.comparison import Comparison, Harm, Outlook
from game.templatetags.cards import percent, tenths

from .phrases import MOST_NAMED, figures, listed, named, often

TELLING_BIDS = 0.1
"""How far the others' bids must move a forehead card's chance to be mentioned."""


def in_full(both: Comparison) -> list[str]:
    worse, better = both.worse, both.better
    if both.harm is Harm.WASTES_GOOD_PLAY:
        return [_scoring(both)]
    if both.harm not in (Harm.SHORT, Harm.OVER):
        return [_scoring(both), *figures(both)]
    ending = (
        f"{_how_it_fails(both)} and is made {percent(worse.advice.chance)}; "
        f"{named(better.move)} is made {percent(better.advice.chance)}"
    )
    if both.view.hand_size == 1:
        return [*_one_card(worse), ending]
    hand = _too_few_winners(worse) if both.harm is Harm.SHORT else _too_many_winners(worse)
    return [hand, _mean_tricks(both), _rivals_bids(both), _hook(both), ending]


def in_brief(both: Comparison) -> list[str]:
    if both.harm not in (Harm.SHORT, Harm.OVER):
        return [_scoring(both)]
    hand = _one_card(both.better)[0] if both.view.hand_size == 1 else _winners(both.better)
    return [hand, _how_it_fails(both)]


def _how_it_fails(both: Comparison) -> str:
    worse = both.worse
    if both.harm is Harm.SHORT:
        return f"{named(worse.move)} falls short {percent(worse.short)} of the time"
    return f"{named(worse.move)} goes over {percent(worse.over)} of the time"


def _scoring(both: Comparison) -> str:
    worse, better = both.worse, both.better
    if both.harm is Harm.WASTES_GOOD_PLAY:
        return (
            f"{named(worse.move)} is safer as you have been playing, but good play averages "
            f"{tenths(better.advice.points)} points with {named(better.move)}, "
            f"against {tenths(worse.advice.points)}"
        )
    chance, other = worse.advice.chance, better.advice.chance
    is_safer = chance > other and percent(chance) != percent(other)
    opening = f"{named(worse.move)} is {'safer' if is_safer else 'about as safe'}, but"
    if both.harm is Harm.SMALLER_REWARD:
        return (
            f"{opening} making it scores only {worse.reward}, "
            f"against {better.reward} for {named(better.move)}"
        )
    return (
        f"{opening} missing it scores {tenths(worse.miss_score or 0)} on average, "
        f"against {tenths(better.miss_score or 0)} for {named(better.move)}"
    )


def _winners(outlook: Outlook) -> str:
    winners = outlook.likely_winners
    if not winners:
        return "no single card of yours is likely to win"
    if len(winners) > MOST_NAMED:
        return f"{len(winners)} of your cards are likely to win"
    are = "is your one likely winner" if len(winners) == 1 else "are your likely winners"
    return f"{listed(winners)} {are}"


def _too_few_winners(high: Outlook) -> str:
    winners = high.likely_winners
    if not winners:
        return _winners(high)
    if len(winners) < high.bid:
        return f"{_winners(high)}, which is not enough for {named(high.move)}"
    *surer, weakest = high.kept[: high.bid]
    others = f"not only {listed(surer)} but also " if 0 < len(surer) < MOST_NAMED else ""
    loses = often(1 - high.wins[weakest])
    return f"{named(high.move)} counts on {others}{named(weakest)}, which loses {loses}"


def _too_many_winners(low: Outlook) -> str:
    if len(low.likely_winners) > low.bid:
        return f"{_winners(low)}, which is more than {named(low.move)} allows"
    *surer, extra = low.kept[: low.bid + 1]
    covers = f"covers {listed(surer)}, but " if 0 < len(surer) < MOST_NAMED else ""
    wins = often(low.wins[extra])
    return f"{named(low.move)} {covers}leaves no room for {named(extra)}, which wins {wins}"


def _mean_tricks(both: Comparison) -> str:
    worse = both.worse
    extra = round(worse.tricks, 1) - worse.bid
    if extra < 0 if both.harm is Harm.SHORT else extra > 0:
        return f"even when you aim for {worse.bid}, you average {tenths(worse.tricks)} tricks"
    return ""


def _rivals_bids(both: Comparison) -> str:
    total, size = both.view.total_bid, both.view.hand_size
    if both.harm is Harm.SHORT and total and total + both.better.bid >= size:
        return f"the others have already bid {total}, and there are {size} tricks in all"
    if both.harm is Harm.OVER and facts.bids_last(both.view) and total + both.worse.bid < size:
        return f"the others want only {total} of the {size} tricks, so expect to be left some"
    return ""


def _hook(both: Comparison) -> str:
    """For a player who wonders why the bid in between is not the answer."""
    low, high = sorted((both.worse.bid, both.better.bid))
    barred = both.view.barred_bid
    return f"the hook bars {named(barred)}" if barred is not None and low < barred < high else ""


def _one_card(outlook: Outlook) -> list[str]:
    view, chance = outlook.view, outlook.advice.endings[1]
    unseen = len(facts.unseen_cards(view))
    if view.is_forehead:
        counted = trick_chance(view)
        count = f"of the {unseen} cards that could be yours, {round(counted * unseen)} would win"
        if abs(chance - counted) < TELLING_BIDS:
            return [count]
        return [f"{count}, but the others’ bids make your chance {percent(chance)}"]
    [card] = view.hand
    wins = f"{named(card)} takes the trick {often(chance)}"
    if card.suit != view.trump and not facts.leads_first(view):
        return [wins, f"it is not a trump, so it can win only if {card.suit.word} are led"]
    stronger = len(facts.stronger_unseen(view, card))
    return [wins, f"it can be beaten by {stronger} of the {unseen} cards that you can’t see"]
