"""What a player's past matches add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property

from game.engine import LEVELS, made_bid
from game.matches.summaries import MatchSummary
from game.shared.charts import Chart, line_chart

RECENT_MATCHES = 100
"""How many the figures cover, so that History stays quick however long it grows."""
TREND_LENGTH = 30
FEWEST_MISSES = 5
LEAN = 1.25
"""One kind of miss must be this much commoner than the other to be called a lean."""


class Share(NamedTuple):
    label: str
    part: int
    whole: int

    @property
    def share(self) -> float:
        return self.part / self.whole


class Bid(NamedTuple):
    cards: int
    bid: int
    tricks: int


def _shares(outcomes: Iterable[tuple[str, bool]], labels: Iterable[str]) -> list[Share]:
    counts = Counter(outcomes)
    shares = (Share(x, counts[x, True], counts[x, True] + counts[x, False]) for x in labels)
    return [share for share in shares if share.whole]


@dataclass(frozen=True)
class Progress:
    matches: Sequence[tuple[MatchSummary, float | None]]
    """Newest first, each with the points given up."""

    @cached_property
    def bids(self) -> list[Bid]:
        return [
            Bid(cards, result.bids[seat] or 0, result.tricks[seat] or 0)
            for entry, _ in self.matches
            for seat in [entry.position]
            for result, cards in list(
                zip(entry.scores.results, entry.scores.options.hand_sizes, strict=False)
            )[entry.first_round :]
        ]

    @property
    def wins(self) -> list[Share]:
        outcomes = (
            (entry.opponents, entry.place == 1)
            for entry, _ in self.matches
            if entry.scores.is_finished and not entry.first_round
        )
        return _shares(outcomes, [*map(str.title, LEVELS), "Friends"])

    @property
    def bids_made(self) -> list[Share]:
        outcomes = ((str(bid.cards), made_bid(bid.bid, bid.tricks)) for bid in self.bids)
        return _shares(outcomes, map(str, sorted({bid.cards for bid in self.bids})))

    @property
    def misses(self) -> list[Share]:
        extras = [bid.tricks - bid.bid for bid in self.bids]
        return [
            Share("Bid too high", sum(extra < 0 for extra in extras), len(extras)),
            Share("Bid right", extras.count(0), len(extras)),
            Share("Bid too low", sum(extra > 0 for extra in extras), len(extras)),
        ]

    @property
    def lean(self) -> str:
        high, _, low = (share.part for share in self.misses)
        if high + low < FEWEST_MISSES:
            return "You have too few misses to show a lean."
        if high > LEAN * low + 1:
            return "You lean toward overbidding: when you miss, you are usually short."
        if low > LEAN * high + 1:
            return "You lean toward underbidding: when you miss, you usually take too many."
        return "You lean neither way: your misses fall on both sides."

    @cached_property
    def costs(self) -> list[int]:
        """Points given up in the latest finished matches that were reviewed, oldest first."""
        ready = [c for each, c in self.matches if each.scores.is_finished and c is not None]
        return [round(cost) for cost in ready[:TREND_LENGTH][::-1]]

    @property
    def trend(self) -> Chart:
        costs = self.costs
        description = f"Points given up in each match, oldest first: {', '.join(map(str, costs))}."
        return line_chart(description, [f"{costs[-1]} latest"], [[cost] for cost in costs], mine=0)
