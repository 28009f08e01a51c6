"""Reviews and practice. A review is worked out once and kept."""

from collections.abc import Sequence

from django.http import Http404
from django.utils.translation import gettext as _

from game import engine_words
from game.engine import IllegalMoveError, Move, Round, make_bot, play_bots
from game.engine.coach.grading import COACH_SEED, grade_choices, score_in_seat
from game.errors import RefusedError
from game.matches.forehead import UnseenCard, named
from game.matches.record import MatchRecord
from game.matches.seated import SeatedMatch
from game.models import Review
from game.players import limits
from game.storage import optional_write

from . import reviews, scheduler


def finished_round(record: MatchRecord, index: int) -> list[Round]:
    """The only way to every hand of a round, so an unfinished one cannot be shown."""
    if not 0 <= index < len(record.results):
        raise Http404
    return record.positions(index)


def review(seated: SeatedMatch, index: int, address: str) -> Review:
    positions = finished_round(seated.record, index)
    if stored := seated.me.reviews.filter(round_index=index).first():
        return stored
    count_analysis(address)
    stand_ins = seated.record.stand_ins(index, seated.me.position)
    grades = grade_choices(
        positions, seated.me.position, stand_ins, list(seated.record.before(index))
    )
    graded = scheduler.run_in_background(lambda: list(grades))
    fresh = reviews.new_review(seated, index, graded)
    with optional_write():
        return reviews.keep(fresh, seated)
    return fresh


def count_analysis(address: str) -> None:
    with optional_write():
        limits.count("analyse", address)


def review_unless_busy(seated: SeatedMatch, index: int, address: str) -> Review | None:
    finished_round(seated.record, index)
    if scheduler.is_busy():
        return seated.me.reviews.filter(round_index=index).first()
    return review(seated, index, address)


def analysed_rounds(seated: SeatedMatch) -> list[Review]:
    """The reviews that are ready for a finished match's report."""
    if not seated.record.is_finished:
        raise Http404
    stored = seated.me.reviews.order_by("round_index")
    return list(stored if seated.match.daily_deal_id else stored.exclude(expert_points=None))


def experts_total(seated: SeatedMatch, analysed: Sequence[Review]) -> int:
    """What Expert scores in this seat. A Daily deal has one such score, for everyone."""
    if deal := seated.match.daily_deal:
        return deal.expert_score
    return sum(stored.expert_points or 0 for stored in analysed)


def analyse_one_more(seated: SeatedMatch, address: str) -> None:
    """Review the next round that the report lacks, and let Expert play it in this seat."""
    done = {each.round_index for each in analysed_rounds(seated)}
    index = next((i for i in range(len(seated.record.results)) if i not in done), None)
    if index is None:
        return
    stored = review(seated, index, address)
    if seated.match.daily_deal_id:
        reviews.keep(stored, seated)
        return
    count_analysis(address)
    opening, *_, finished = seated.record.positions(index)
    expert, others = (
        make_bot(level, COACH_SEED, seated.record.before(index))
        for level in ("expert", seated.match.level)
    )
    points = scheduler.run_in_background(
        lambda: score_in_seat(finished, opening, seated.me.position, expert, others)
    )
    Review.objects.filter(pk=reviews.keep(stored, seated).pk).update(expert_points=points)


def practice_line(
    seated: SeatedMatch, index: int, line: Sequence[Move | UnseenCard], address: str
) -> list[Round]:
    """A finished round's deal, played along `line` and then on to this seat's next turn.

    The line travels in the page, so practice stores nothing. It leaves out bids that are still
    hidden, so a lone simultaneous bid is this seat's own.
    """
    # Translators: follows "This Daily deal stays open for another 3 hours."
    seated.record.match_type.check_embargo(_("Practice on its cards will open then."))
    positions, seat = finished_round(seated.record, index)[:1], seated.me.position
    sealed: dict[int, int] = {}
    try:
        if positions[0].bids_are_hidden and len(line) == 1:
            sealed, line = positions[0].seal(seat, named(line[0], positions[0]), {}), ()
        for move in line:
            positions.append(positions[-1].after(named(move, positions[-1])))
    except IllegalMoveError as error:
        raise RefusedError(engine_words.refusal(error)) from error
    count_analysis(address)
    if positions[-1].bids_are_hidden and not sealed:
        return positions[:1]
    bot = make_bot(seated.match.level, COACH_SEED, seated.record.before(index))
    bots = [None if each == seated.me else bot for each in seated.seats]
    return positions + [turn.position for turn in play_bots(positions[-1], bots, sealed)]
