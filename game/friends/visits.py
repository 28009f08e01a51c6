"""One visitor at a group's page, and what is open to them. It never reaches a template."""

from dataclasses import dataclass
from uuid import UUID

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from game.errors import GoneError, NotFoundError, RefusedError
from game.matches.access import seats_at
from game.matches.record import MatchScores
from game.models import Group, Guest, Match, Member, Membership, Seat
from game.players.roster import Roster, membership_of

from . import groups, handovers, lobby, rematch, seat_links


@dataclass
class Visit:
    group: Group
    player_id: int
    has_link: bool = False

    def __post_init__(self) -> None:
        match = groups.latest_match(self.group.pk) or groups.stand_in_match(self.group)
        if match is None:
            raise GoneError(
                _("This table has closed"),
                _(
                    "Everyone left it, so there is nothing to join. "
                    "Ask for a link to their next one."
                ),
            )
        self.match, match.group = match, self.group
        self.seats = seats_at(match)

    @cached_property
    def membership(self) -> Membership | None:
        return membership_of(self.group.pk, self.player_id)

    @property
    def is_member(self) -> bool:
        return self.membership is not None

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.group.pk)

    @property
    def member(self) -> Member | None:
        return self.roster.find(self.membership.member_id) if self.membership else None

    @property
    def has_played_online(self) -> bool:
        """If not, `match` only stands in for one, and there is nothing to watch."""
        return bool(self.seats)

    @property
    def seat(self) -> Seat | None:
        """At a match that is still open."""
        mine = (seat for seat in self.seats if seat.player_id == self.player_id)
        return None if self.match.is_over else next(mine, None)

    @property
    def is_invited(self) -> bool:
        """Anyone else has only a code, which may be a guess, so the table must let them in."""
        return self.has_link or self.is_member

    @cached_property
    def guest(self) -> Guest | None:
        return self.group.guests.filter(player=self.player_id).first()

    @property
    def has_seat(self) -> bool:
        return self.seat is not None

    @property
    def in_lobby(self) -> bool:
        return self.match.status == Match.Status.LOBBY

    @property
    def is_between_matches(self) -> bool:
        return self.match.is_over or rematch.is_deserted(self.match, self.seats)

    @property
    def has_free_seat(self) -> bool:
        return not all(seat.is_person for seat in self.seats)

    @property
    def why_no_room(self) -> str:
        """Why no request for a seat could be granted, if none could."""
        staying = sum(s.is_person and (self.in_lobby or bool(s.last_seen)) for s in self.seats)
        try:
            lobby.with_room_for(staying + 1, MatchScores(self.match).options)
        except RefusedError as refusal:
            return str(refusal)
        return ""

    @property
    def seats_to_claim(self) -> list[Seat]:
        """Those that this visitor may say are theirs. Without the link, only an absent player's."""
        people = [] if self.is_between_matches else [s for s in self.seats if s.is_person]
        own = handovers.seat_of(self.roster, self.member, people)
        return [
            s for s in people if s.is_away or s == own or (self.has_link and not self.is_member)
        ]

    @cached_property
    def can_take_back(self) -> bool:
        return seat_links.seat_to_take_back(self.match, self.player_id) is not None


def by_link(key: str, player_id: int) -> Visit:
    if (group := Group.objects.filter(invite_key=key).first()) is None:
        # A guest who was let in stays when the link is withdrawn, and so must their page.
        if (
            guest := Guest.objects.filter(player=player_id, invite_key=key)
            .exclude(invite_key="")
            .first()
        ):
            return Visit(guest.group, player_id)
        raise NotFoundError(
            _("This table is unknown"),
            _(
                "Its invite was withdrawn, or part of the link is missing, or it closed long ago. "
                "Ask for a new link."
            ),
        )
    return Visit(group, player_id, has_link=True)


def by_id(group_id: UUID, player_id: int) -> Visit:
    if group := Group.objects.filter(pk=group_id).first():
        visit = Visit(group, player_id)
        # In this order, since a guest may become a member between the two queries.
        if visit.guest or visit.is_member or visit.can_take_back:
            return visit
    raise NotFoundError(
        _("This browser isn’t in that group"),
        _(
            "This address works only for the group’s own players and guests, and a guest’s visit "
            "ends if the invite is withdrawn. Ask them for the invite link or the table’s code."
        ),
    )
