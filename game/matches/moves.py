"""Moving a match on. Whatever changes one lets the computers answer, and stores both together."""

from contextlib import nullcontext

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game import engine_words
from game.engine import IllegalMoveError, Move, make_bot, play_bots
from game.errors import RefusedError
from game.live import polling
from game.models import Match, Seat

from . import workload
from .forehead import UnseenCard, named
from .locks import lock_own_seat
from .record import MatchRecord
from .seated import SeatedMatch

STALE = gettext_lazy("The table had already moved on. This is how it stands now.")


def make_move(seated: SeatedMatch, turn: int, move: Move | UnseenCard) -> SeatedMatch:
    """Make the move that was chosen at `turn`."""
    while True:
        if not (seated.in_play and seated.record.is_current(turn - seated.record.turn_offset)):
            raise RefusedError(STALE)
        if not seated.is_my_turn:
            has_bid = seated.record.position.bids_are_hidden
            raise RefusedError(
                _("Your bid is already in.") if has_bid else _("It isn’t your turn.")
            )
        try:
            seated.record.play(seated.me.position, named(move, seated.record.position))
        except IllegalMoveError as error:
            raise RefusedError(engine_words.refusal(error)) from error
        if advance_and_save(seated):
            return seated
        seated = seated.reloaded()


def next_round(seated: SeatedMatch, turn: int) -> SeatedMatch:
    """Leave the summary that was shown at `turn`, dealing unless a friend already has."""
    finished, offset = len(seated.record.results), seated.record.turn_offset
    if not seated.in_play or turn != offset + seated.record.first_turn(finished) - 1:
        raise RefusedError(STALE)
    seated.leave_summary()
    while seated.in_play and seated.match.turn + seated.record.turn_offset == turn:
        if seated.record.match_type.pass_seats():
            seated = seated.reloaded()
            continue
        seated.record.deal_next()
        if not advance_and_save(seated):
            seated = seated.reloaded()
    return seated


def undo(seated: SeatedMatch, turn: int) -> SeatedMatch:
    """Take back the last real choice before `turn`, and all that followed from it."""
    record = seated.record
    if not record.match_type.has_undo:
        raise RefusedError(_("Moves can’t be taken back in this match."))
    if not (seated.in_play and turn == record.turn + record.turn_offset):
        raise RefusedError(STALE)
    if (ply := record.last_choice(seated.me.position)) is None:
        raise RefusedError(_("You have made no choice to take back in this round."))
    record.take_back(ply)
    with transaction.atomic():  # it is the person's turn again, so no computer thinks in here
        if not advance_and_save(seated):
            raise RefusedError(STALE)
        lock_own_seat(seated.me)  # as storing a review does
        seated.me.reviews.filter(round_index=record.round_index).delete()
    return seated


def advance_and_save(seated: SeatedMatch, changed_seat: Seat | None = None) -> bool:
    """Let the computers answer, then store it all, unless the match has changed meanwhile.

    No transaction is open while they think. On False, nothing was stored: reload and try again.
    """
    match, record = seated.match, seated.record
    fields: dict[str, object] = {"revision": match.revision + 1}
    if record.rounds:
        play_pending_bot_moves(record, seated.seats, match.level)
        if record.is_changed:
            fields |= record.as_fields() | {"updated": timezone.now()}
    unchanged = Match.objects.filter(pk=match.pk, revision=match.revision, status=match.status)
    is_ending = record.is_changed and record.is_finished
    with transaction.atomic() if changed_seat or is_ending else nullcontext():
        if not unchanged.update(**fields):
            return False
        if changed_seat:
            changed_seat.save(update_fields=["last_seen", "stand_in"])
        if is_ending:
            record.match_type.note_finished(record.totals_after())
    for name, value in fields.items():
        setattr(match, name, value)
    record.is_changed = False
    polling.announce(match.pk)
    if record.rounds and len(record.rounds) == len(record.results):
        record.match_type.pass_seats()
    return True


def play_pending_bot_moves(record: MatchRecord, seats: list[Seat], level: str) -> None:
    bot = make_bot(level, record.match_type.bot_seed, record.before(record.round_index))
    bots = [bot if seat.is_computer_controlled else None for seat in seats]
    has_expert = level == "expert" and any(bots)
    with workload.on_any_core() if has_expert else nullcontext():
        for turn in play_bots(record.position, bots, dict(record.sealed)):
            record.add(turn.seat, turn.move, turn.position, by_stand_in=seats[turn.seat].stand_in)
