"""Storing how each member did in a finished match or score card, so that standings are a sum."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.dispatch import receiver

from game.engine import made_bid
from game.engine.rules.scoring import places
from game.errors import DamagedError
from game.keeper import score_cards
from game.keeper.sheet import CardSheet
from game.keeper.signals import group_card_saved
from game.matches.access import match_and_seats
from game.matches.record import MatchRecord, MatchScores, read_match
from game.models import LeagueGame, LeagueResult, Match, ScoreCard, Seat
from game.players.roster import Roster

from .standings import Selection, standings


class Line(NamedTuple):
    """One person's game."""

    member_id: int | None
    points: int
    place: int
    bids_made: Sequence[bool]


def note_match_finished(match_id: UUID) -> None:
    """Decide whom the match counts for, and add it to the standings."""
    match, seats = match_and_seats(match_id)
    record = read_match(match, seats)
    absent = [seat.pk for seat in seats if seat.member_id and not _played_half(record, seat)]
    Seat.objects.filter(pk__in=absent).update(counts=False)
    _note_moves(record_match(match))


def _played_half(record: MatchRecord, seat: Seat) -> bool:
    rounds = range(len(record.results))
    return 2 * sum(record.is_own_round(index, seat.position) for index in rounds) >= len(rounds)


def record_match(match: Match) -> LeagueGame:
    scores, seats = MatchScores(match), list(match.seats.all())
    totals = scores.totals_after()
    if len(seats) != len(totals):
        raise DamagedError
    lines = [
        Line(
            seat.member_id,
            totals[seat.position],
            places(totals)[seat.position],
            [
                made_bid(each.bids[seat.position] or 0, each.tricks[seat.position] or 0)
                for each in scores.results[seat.first_round :]
            ],
        )
        for seat in seats
        if seat.member_id and seat.counts
    ]
    return _store({"match": match}, match.group_id, match.updated, lines)


@receiver(group_card_saved)
def note_card_saved(card: ScoreCard, **signal: Any) -> None:
    if game := record_card(card):
        _note_moves(game)


def record_card(card: ScoreCard) -> LeagueGame | None:
    """A card that is not finished has no results, even if it once had."""
    loaded = score_cards.read(card)
    keeper, sheet = loaded.keeper, CardSheet(loaded.names, loaded.keeper)
    if keeper.current is not None or not sheet.rounds_played:
        if LeagueGame.objects.filter(card=card, is_finished=True).update(is_finished=False):
            LeagueResult.objects.filter(game__card=card).delete()
        return None
    totals, lines = keeper.totals[-1], []
    for column, player in enumerate(keeper.seating):
        states = [row.scores[column].state for row in sheet.rows]
        if bids_made := [state == "made" for state in states if state in ("made", "missed")]:
            lines.append(
                Line(card.members[player], totals[player], places(totals)[player], bids_made)
            )
    return _store({"card": card}, card.group_id, card.updated, lines)


def rebuild(only_missing: bool = False) -> int:
    """Work out the results of every group's games again, and count the games."""
    matches = Match.objects.filter(status=Match.Status.FINISHED).exclude(group=None).defer("rounds")
    cards = ScoreCard.objects.exclude(group=None)
    if only_missing:
        matches, cards = matches.filter(game=None), cards.filter(game=None)
    count = 0
    for match_id in list(matches.values_list("pk", flat=True)):
        with suppress(DamagedError), transaction.atomic():
            count += bool(record_match(matches.get(pk=match_id)))
    for card_id in list(cards.values_list("pk", flat=True)):
        with suppress(DamagedError), transaction.atomic():
            count += bool(record_card(cards.get(pk=card_id)))
    return count


def _store(
    source: dict[str, Any], group_id: UUID | None, ended: datetime, lines: Sequence[Line]
) -> LeagueGame:
    game, _is_new = LeagueGame.objects.update_or_create(
        {"is_finished": True}, {"group_id": group_id, "played": ended}, **source
    )
    game.results.all().delete()
    LeagueResult.objects.bulk_create(
        LeagueResult(
            game=game,
            member_id=line.member_id,
            points=line.points,
            place=line.place,
            rivals=len(lines) - 1,
            beaten=_beaten(line, lines),
            bids=len(line.bids_made),
            bids_made=sum(line.bids_made),
            longest_run=max(
                (len([*run]) for made, run in groupby(line.bids_made) if made), default=0
            ),
        )
        for line in lines
        if line.member_id
    )
    return game


def _beaten(line: Line, lines: Sequence[Line]) -> float:
    ties = sum(other.points == line.points for other in lines) - 1
    return sum(other.points < line.points for other in lines) + ties / 2


def _note_moves(game: LeagueGame) -> None:
    """Keep who moved up, since later games would hide it from this one's final scores."""
    roster, season = Roster(game.group_id), Selection.around(game)
    unranked = len(roster.entries) + 1
    before = {row.member: row.rank or unranked for row in standings(roster, season, without=game)}
    game.moves_up = [
        [row.member.pk, row.rank]
        for row in standings(roster, season)
        if row.rank and row.member in before and row.rank < before[row.member]
    ]
    game.save(update_fields=["moves_up"])
