"""A player's past matches."""

from collections.abc import Sequence

from django.db.models import Count, Sum

from game.matches.summaries import MatchSummary, summarise, with_matches
from game.models import OVER, Review, Seat

NEWEST_FIRST = ("-match__updated", "position")


def seat_ids(player_id: int) -> list[int]:
    """Only ids, so that a long history costs little more than a short one."""
    seats = Seat.objects.filter(player=player_id, match__status__in=OVER)
    return list(seats.order_by(*NEWEST_FIRST).values_list("pk", flat=True))


def matches(ids: Sequence[int]) -> list[tuple[MatchSummary, float | None]]:
    """Each with the points given up, once every round has been reviewed."""
    reviews = Review.objects.filter(seat__in=ids).values("seat")
    totals = reviews.annotate(rounds=Count("pk"), total=Sum("cost"))
    costs = {(each["seat"], each["rounds"]): each["total"] for each in totals}
    summaries = summarise(with_matches(Seat.objects.filter(pk__in=ids)).order_by(*NEWEST_FIRST))
    return [(each, costs.get((each.seat_id, len(each.scores.results)))) for each in summaries]
