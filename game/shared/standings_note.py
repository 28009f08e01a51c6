"""What a finished match or score card did to its group's standings, for its final scores."""

from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _

from game.models import LeagueGame
from game.players.roster import Roster

MOST_NAMED = 2


class StandingsNote(NamedTuple):
    url: str
    words: str


def standings_note(**which: UUID) -> StandingsNote | None:
    """For the game with this `match` or `card`."""
    if (game := LeagueGame.objects.filter(is_finished=True, **which).first()) is None:
        return None
    roster = Roster(game.group_id)
    moves = [
        _("%(name)s moves up to place %(rank)d.") % {"name": member.name, "rank": rank}
        for member_id, rank in game.moves_up[:MOST_NAMED]
        if (member := roster.find(member_id))
    ]
    words = _("This game is left out of the standings.") if game.left_out else " ".join(moves)
    return StandingsNote(reverse("standings", args=[game.group_id]), words)
