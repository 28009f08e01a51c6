"""A match's names and scores, as one of its seats reads them."""

from game.matches.seated import SeatedMatch

from .sheet import Sheet
from .words import YOU


def seat_names(seated: SeatedMatch) -> list[str]:
    return [YOU if seat == seated.me else seat.name for seat in seated.seats]


def sheet_of(seated: SeatedMatch, rounds: int | None = None) -> Sheet:
    record = seated.record
    return Sheet(record.options, seat_names(seated), record.results[:rounds], seated.me.position)
