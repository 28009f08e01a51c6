"""Why someone has no seat at a table of friends."""

from django.utils.translation import gettext_lazy

from game.models import LostSeat, Match, Seat

EXPLANATIONS = {
    LostSeat.Reason.REMOVED: (
        gettext_lazy("The host removed you from this table"),
        gettext_lazy("If that was a mistake, open their invite link again."),
    ),
    LostSeat.Reason.LEFT: (
        gettext_lazy("You left this table"),
        gettext_lazy("To sit down again, open its invite link."),
    ),
    LostSeat.Reason.MOVED: (
        gettext_lazy("Your seat moved to another device"),
        gettext_lazy(
            "Play on there. To bring it back, choose “Move to another device” on that one."
        ),
    ),
    LostSeat.Reason.GIVEN_AWAY: (
        gettext_lazy("Your seat went to another device"),
        gettext_lazy("That device asked to play as you, and was let in."),
    ),
    LostSeat.Reason.TAKEN_BACK: (
        gettext_lazy("That seat was taken back"),
        gettext_lazy(
            "The device that had it before came back for it. You can ask for a seat of your own."
        ),
    ),
}
NEVER_SEATED = (
    gettext_lazy("This browser has no seat at this table"),
    gettext_lazy(
        "This is a player’s own address, which works only in their browser, while it keeps its "
        "cookies. If a friend sent it, ask them for the invite link or the table’s code: both are "
        "in the lobby, and under “Invite someone” in the table’s menu. If you have changed "
        "browser, that link lets you ask for your seat back."
    ),
)


def note_lost_seat(seat: Seat, reason: LostSeat.Reason) -> LostSeat:
    seat.match.lost_seats.filter(player=seat.player_id).delete()
    return seat.match.lost_seats.create(player_id=seat.player_id or 0, reason=reason)


def explanation(match: Match, player_id: int | None) -> tuple[str, str]:
    """A title, and what they can do."""
    lost = match.lost_seats.filter(player=player_id).first()
    title, detail = EXPLANATIONS[LostSeat.Reason(lost.reason)] if lost else NEVER_SEATED
    return str(title), str(detail)
