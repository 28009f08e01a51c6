"""What only a table of friends shows: who is away or asking, what was said, and what comes next."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.models import Match, Seat
from game.shared.short_names import short_names
from game.shared.standings_note import StandingsNote, standings_note

from . import news
from .groups import NextMatch
from .guests import Guests
from .reaction_choices import EMOJI, PHRASES

if TYPE_CHECKING:
    from .seated import SeatedWithFriends

SHOWN_SECONDS = 12
"""Longer than a page shows it, since a page that is playing moves back hears of it late."""
PAUSE_SECONDS = 2


class Said(NamedTuple):
    id: str
    kind: str
    """As in `news.EventType`, or "nudged" for the one who is."""
    name: str
    text: str


class Ending(NamedTuple):
    """A proposal to end the match early."""

    agreed: list[str]
    awaited: list[str]
    i_agreed: bool


@dataclass(frozen=True)
class FriendsAtTable:
    stamp: str
    guests: Guests
    said: tuple[Said, ...]
    has_just_changed: bool
    has_stand_in: bool
    absentees: list[tuple[int, str]]
    can_nudge: bool
    ending: Ending | None
    ended_early: bool
    mutes_reactions: bool
    next_match: NextMatch | None
    standings: StandingsNote | None
    """What a finished match did to the group's standings."""

    emoji, phrases = EMOJI, PHRASES

    @property
    def has_notices(self) -> bool:
        questions = self.has_stand_in or self.absentees or self.ending
        return bool(questions or self.said or any(self.guests))


def friends_at_table(seated: "SeatedWithFriends") -> FriendsAtTable:
    match, me = seated.match, seated.me
    return FriendsAtTable(
        stamp=seated.stamp,
        guests=seated.guests,
        said=said_at(match, seated.seats, me, is_awaited=seated.is_my_turn),
        has_just_changed=has_just_changed(match),
        has_stand_in=me.stand_in,
        absentees=[(seat.pk, seat.name) for seat in seated.absentees],
        can_nudge=not seated.is_my_turn
        and any(not s.is_computer_controlled for s in seated.awaited),
        ending=_ending(seated),
        ended_early=match.ended_early,
        mutes_reactions=me.mutes_reactions,
        next_match=seated.next_match,
        standings=standings_note(match=match.pk) if seated.record.is_finished else None,
    )


def notes_on(seats: Sequence[Seat]) -> list[str]:
    return [_note_on(seat) for seat in seats]


def _note_on(seat: Seat) -> str:
    if seat.stand_in:
        # Translators: a computer is playing for this person.
        return pgettext("beside a name", "computer")
    return pgettext("beside a name", "away") if seat.is_away else ""


def has_just_changed(match: Match) -> bool:
    """Then the table's next question waits a moment, so that a second tap cannot answer it."""
    return any(item.kind == "seats" for item in news.recent(match, PAUSE_SECONDS))


def said_at(
    match: Match, seats: Sequence[Seat], me: Seat | None = None, is_awaited: bool = False
) -> tuple[Said, ...]:
    if not (items := news.recent(match, SHOWN_SECONDS)):
        return ()
    name_of = dict(zip((s.pk for s in seats), short_names([s.name for s in seats]), strict=True))
    said = []
    for item in items:
        kind, text, is_mine = str(item.kind), news.words(item), me is not None and item.by == me.pk
        if kind != "seats" and me and me.mutes_reactions and not is_mine:
            continue
        if kind == "nudge" and me and me.pk in item.to and is_awaited:
            kind, text = "nudged", _("It’s your turn!")
        elif kind == "nudge" and not is_mine:
            continue
        name = _("You") if is_mine else name_of.get(item.by or 0, "")
        said.append(Said(str(item.at), kind, name, text))
    return tuple(said)


def _ending(seated: "SeatedWithFriends") -> Ending | None:
    if not (seated.in_play and any(seat.wants_to_end for seat in seated.seats)):
        return None
    return Ending(
        agreed=[seat.name for seat in seated.seats if seat.wants_to_end],
        awaited=[s.name for s in seated.seats if not (s.wants_to_end or s.is_computer_controlled)],
        i_agreed=seated.me.wants_to_end,
    )
