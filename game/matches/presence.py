"""Who is at a friends' table, and who plays for those who are not."""

from collections.abc import Callable
from uuid import UUID

from django.utils import timezone

from game.errors import RefusedError
from game.storage import optional_write

from . import handovers, last_seen, live, news
from .moves import advance_and_save
from .seated import REVISION_IN_STAMP, TO_ACT, SeatedMatch
from .seating import lock_match


def check_in(seated: SeatedMatch, on_purpose: bool = False) -> SeatedMatch:
    """Note that this person is here, and give their seat back if they have returned.

    A page that was left open all along is no sign of a return, unless they act `on_purpose`.
    """
    if not seated.match.with_friends:
        return seated
    me = seated.me
    has_left = me.last_seen is None
    if (me.is_away and not has_left) or (on_purpose and (me.stand_in or has_left)):
        with optional_write():
            _set_presence(seated, is_here=True)
            if seated.match.has_guests:
                handovers.cancel_requests_for(me)
        return seated.reloaded()
    last_seen.note(me)
    return seated


def hand_to_computer(seated: SeatedMatch, seat_id: int) -> SeatedMatch:
    while True:
        seat = next((seat for seat in seated.absentees if seat.pk == seat_id), None)
        if seat is None:
            raise RefusedError("That seat doesn’t need a computer now.")
        seat.stand_in = True
        if advance_and_save(seated, seat):
            break
        seated = seated.reloaded()
    with lock_match(seated.match.pk):
        seated = seated.reloaded()
        news.tell(seated.match, f"{seated.me.name} let a computer play for {seat.name}.")
    return seated


def leave(seated: SeatedMatch) -> None:
    """Leave a match that has started. A computer plays the seat until they come back."""
    _set_presence(seated, is_here=False)


def _set_presence(seated: SeatedMatch, is_here: bool) -> None:
    while True:
        seated.me.last_seen = timezone.now() if is_here else None
        seated.me.stand_in = seated.in_play and not is_here
        if advance_and_save(seated, seated.me):
            return
        seated = seated.reloaded()


def wait_for_change(
    poll: live.Poll, match_id: UUID, load: Callable[[], SeatedMatch]
) -> SeatedMatch | None:
    """The match once it differs from the page's stamp, or None after a while.

    Most stamps name their revision, so the poll can sleep first and load the match only once.
    """
    if named := REVISION_IN_STAMP.match(poll.stamp):
        poll.wait(match_id, int(named[1]))
        if poll.changed_while_asleep and poll.stamp.endswith(TO_ACT):
            return None  # most likely their own move, which has its own reply. They will ask again
    seated = check_in(load())
    if seated.stamp == poll.stamp and poll.wait(match_id, seated.match.revision):
        seated = seated.reloaded()
    return None if seated.stamp == poll.stamp else seated
