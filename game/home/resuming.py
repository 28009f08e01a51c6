"""Which unfinished match Home puts first."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from game.matches.summaries import MatchSummary

SHORT_MATCH_OFFERED = timedelta(hours=12)


def to_resume(matches: Iterable[MatchSummary]) -> list[MatchSummary]:
    """The latest first. A short match comes last, and after a while is left to its own button."""
    since = timezone.now() - SHORT_MATCH_OFFERED
    offered = (match for match in matches if not match.title or match.updated > since)
    return sorted(offered, key=lambda match: (not match.title, match.updated), reverse=True)
