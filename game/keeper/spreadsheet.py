"""A score sheet as CSV."""

import csv
import io
import re

from game.shared.sheet import Sheet

HEADER = ("Round", "Cards", "Player", "Dealer", "Bid", "Tricks", "Points", "Total")
MISREAD = re.compile(
    r"""[=+\-@'#＝＋－＠] | [\W_]*\d | (true|false)$
    | (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d""",
    re.IGNORECASE | re.VERBOSE,
)
"""How a cell starts if a spreadsheet would take it for a formula, a number or a date."""


def as_text(name: str) -> str:
    # Some spreadsheets split on semicolons, which would start a cell in the middle of a name.
    parts = (f"'{part}" if MISREAD.match(part.lstrip(' "')) else part for part in name.split(";"))
    return ";".join(parts)


def to_csv(sheet: Sheet) -> bytes:
    """One line a player a round. The byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    for row in sheet.rows:
        for score in row.scores:
            who = (as_text(score.name), "yes" if score.is_dealer else "")
            points = ("", "") if score.state == "open" else (score.points, score.total)
            writer.writerow((row.number, row.cards, *who, score.bid, score.tricks, *points))
    return text.getvalue().encode("utf-8-sig")
