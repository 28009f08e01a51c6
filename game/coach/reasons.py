"""Why one move is better than another, in words. The facts come from `engine/coach/`.

Every sentence names the card or bid that it is about, and uses only the seat's own view.
tests/coach/claims.py checks each one against the position, and fails on any that it does not know.
"""

from collections.abc import Sequence

from django.utils.text import capfirst

from game.engine import Advice, Card, Move, View
from game.engine.coach import facts
from game.engine.coach.comparison import Comparison
from game.engine.coach.grading import Grade, GradedChoice
from game.templatetags.cards import percent, tenths

from . import bid_reasons, card_reasons
from .phrases import figures, named


def explanation(view: View, choice: GradedChoice) -> str:
    """For a review: the player's move beside Expert's, or Expert's own beside its nearest rival."""
    made, best = choice.made, choice.best
    if choice.is_clearly_worse:
        return _sentences(*_in_full(Comparison.of(view, made, best)))
    if choice.grade is not Grade.BEST:
        return _sentences(f"Expert leans to {named(best.move)}, but {_about_as_good(made.move)}")
    if both := _against_rival(view, choice):
        same = f"Expert would do the same, rather than {_doing(both.worse.move)}"
        return _sentences(same, *_in_full(both))
    return _sentences("Expert would do the same", _why_it_is_close(view, choice))


def hint_text(view: View, advice: Sequence[Advice]) -> str:
    """Shorter, since it shares the table with the choices, which show their own chances."""
    best = GradedChoice(0, advice[0].move, tuple(advice))
    both = _against_rival(view, best)
    return _sentences(
        _doing(best.move), *(_in_brief(both) if both else [_why_it_is_close(view, best)])
    )


def _sentences(*parts: str) -> str:
    return " ".join(f"{capfirst(part)}." for part in parts if part)


def _doing(move: Move) -> str:
    return f"play {named(move)}" if isinstance(move, Card) else f"bid {move}"


def _about_as_good(move: Move) -> str:
    return f"{named(move)} is about as good"


def _against_rival(view: View, best: GradedChoice) -> Comparison | None:
    """The move that a player would most want an answer to: one that looks safer, or the next."""
    safest = max(best.advice, key=lambda each: each.chance)
    if percent(safest.chance) != percent(best.made.chance):
        return Comparison.of(view, safest, best.made)
    others = [each for each in best.advice if each.move != best.move][: 1 if best.is_bid else None]
    worse = [each for each in others if best.with_move(each.move).is_clearly_worse]
    comparisons = [Comparison.of(view, each, best.made) for each in worse]
    return min(comparisons, key=lambda each: each.kind is None, default=None)


def _why_it_is_close(view: View, best: GradedChoice) -> str:
    if len(best.advice) == 1:
        return "it is your only choice"
    if not best.is_bid and facts.is_score_settled(view):
        lost = "your bid is lost, and " if facts.is_bid_lost(view) else ""
        return f"{lost}you score the same whatever you take, so any card will do"
    if best.advice[-1].points == best.made.points:
        return "nothing separates your choices here"
    runner_up = next(each for each in best.advice if each.move != best.move)
    return f"it is a close call: {_about_as_good(runner_up.move)}"


def _in_full(both: Comparison) -> list[str]:
    if both.harm is None:
        return figures(both)
    return bid_reasons.in_full(both) if both.is_bid else card_reasons.in_full(both)


def _in_brief(both: Comparison) -> list[str]:
    if both.harm:
        return bid_reasons.in_brief(both) if both.is_bid else card_reasons.in_brief(both)
    worse, better = (tenths(each.advice.points) for each in (both.worse, both.better))
    if worse == better:
        return [f"it is a close call: {_about_as_good(both.worse.move)}"]
    return [f"it averages {better} points, against {worse} for {named(both.worse.move)}"]
