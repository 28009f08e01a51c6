"""Race the moves of one position against each other, on the same imagined deals."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...compiled import Floats, blank
from ...rules.cards import Move
from ...rules.position import View
from ...rules.round import Round
from .evidence import evidence_in
from .inference import CHAINS, Imagination
from .memory import impression_from
from .network import PEEKERS, POLICY, SELF, attune, load_weights, study, weigh
from .playouts import play_out
from .table import encode, payoffs_of

FIRST_BATCH = 32
FEWEST_DEALS = 128
"""The winner gets this many even if it is alone, so that its figures mean something."""
PEEKERS_COST = 2
"""Of an exchange, when one with the stock changes what every rival would have done."""


@dataclass(frozen=True, slots=True)
class Effort:
    """How the search spends its work. It counts deals, not time, so a seed gives one answer."""

    cards: int = 12_000
    """The most cards played out for one move. The last tricks, where it pays, get most deals."""
    most_deals: int = 1024
    exchanges: int = 48
    """Tried between two imagined deals, divided by the cards in hand plus one.

    Late in a round there is more evidence to satisfy, and a hand's fit is often known already.
    """
    slack: float = 0.02
    """The share of a rival's moves taken to be whim. At 1, nothing is read from them."""
    trust: float = 0.3
    """Standard errors that a move is marked down, for each unit of log odds against it."""
    margin: float = 1.5
    """Standard errors by which a move must trail to be dropped."""


@dataclass
class Runner:
    move: int
    doubt: float
    """How much less the policy likes this move than its favourite, in log odds."""
    scores: Floats = field(default_factory=lambda: np.empty(0))
    times_made: int = 0
    points: float = 0.0

    @property
    def deals(self) -> int:
        return len(self.scores)

    @property
    def chance(self) -> float:
        return self.times_made / self.deals

    def noise_against(self, other: "Runner") -> float:
        """The standard error of the gap between two moves, on the deals that both have had."""
        shared = min(self.deals, other.deals)
        return _standard_error(self.scores[:shared] - other.scores[:shared])


def _standard_error(values: Floats) -> float:
    """Of the mean over deals. Deals of one chain are alike, so the chains' means count too."""
    by_chain = values.reshape(-1, CHAINS).sum(axis=0) * CHAINS / len(values)
    return max(_error_of_mean(values), _error_of_mean(by_chain))


def _error_of_mean(values: Floats) -> float:
    spread = values - values.sum() / len(values)
    return float((spread @ spread / len(values) / (len(values) - 1)) ** 0.5)


class Race:
    def __init__(
        self, view: View, earlier: Sequence[Round], effort: Effort, random: np.random.Generator
    ) -> None:
        self.effort = effort
        self.payoffs = payoffs_of(view.options.scheme)
        impression = impression_from(earlier, view, effort.slack)
        self.policy, self.mind = load_weights().policy, blank(POLICY.mind)
        attune(self.policy, self.mind, self.payoffs, impression.company)

        cards_a_deal = view.options.players * len(view.hand)
        self.deals = min(effort.most_deals, effort.cards // cards_a_deal) // CHAINS * CHAINS
        self.evidence = evidence_in(view, impression, effort.slack)
        exchanges = effort.exchanges // (len(view.hand) + 1)
        if impression.company == PEEKERS:
            exchanges //= PEEKERS_COST
        self.imagination = Imagination(self.evidence, exchanges, random)
        self.tables = self.evidence.moments[[-1, -1]]
        self.luck = random.random((self.deals, view.hand_size + 1, view.options.players))

        found = study(self.policy, self.mind, self.tables[0])
        weigh(self.policy, self.mind, SELF, 1.0)
        log_odds = np.log(self.mind["odds"][:found] + 1e-4)
        doubts = (log_odds.max() - log_odds).tolist()
        self.runners = list(map(Runner, self.mind["moves"][:found].tolist(), doubts))
        self.favourite = self.runners[doubts.index(0)]

    @property
    def leader(self) -> Runner:
        return max(self.runners, key=lambda runner: runner.points)

    def runner_for(self, move: Move) -> Runner:
        """Equal cards share a runner, which is listed by the lowest of them."""
        return [runner for runner in self.runners if runner.move <= encode(move)][-1]

    def run(self) -> None:
        """Double the deals for the moves still in it, until one is left or all are spent."""
        running, deals = self.runners, min(FIRST_BATCH, self.deals)
        while True:
            self._extend(running, deals)
            ahead = max(running, key=lambda runner: runner.points)
            running = [runner for runner in running if not self._is_beaten(runner, ahead)]
            if deals == self.deals or (len(running) == 1 and deals >= FEWEST_DEALS):
                break
            deals = min(2 * deals, self.deals)
        self._confirm_leader(deals)

    def settle(self, runner: Runner) -> None:
        """Measure as well as possible how far one move trails."""
        if runner is not self.leader:
            self._extend([runner, self.leader], self.deals)
            self._confirm_leader(self.deals)

    def _confirm_leader(self, deals: int) -> None:
        """A move that was dropped early can come out on top just by having had kinder deals."""
        while self.leader.deals < deals:
            self._extend([self.leader], min(2 * self.leader.deals, deals))

    def _extend(self, runners: list[Runner], deals: int) -> None:
        hands, styles = self.imagination.first(deals)
        for runner in runners:
            fresh = slice(runner.deals, deals)
            scores, times_made = play_out(
                self.policy,
                self.mind,
                self.evidence,
                self.tables,
                runner.move,
                hands[fresh],
                styles[fresh],
                self.luck[fresh],
                self.payoffs,
            )
            runner.scores = np.concatenate((runner.scores, scores))
            runner.times_made += times_made
        for runner in runners:
            runner.points = self._estimate(runner)

    def _estimate(self, runner: Runner) -> float:
        """The mean score, leaning toward the policy's opinion by no more than its own noise."""
        lean = self.effort.trust * runner.doubt * runner.noise_against(self.favourite)
        return float(runner.scores.mean()) - min(lean, _standard_error(runner.scores))

    def _is_beaten(self, runner: Runner, ahead: Runner) -> bool:
        # One more deal could swing by a whole bonus, which few deals may not have shown yet.
        unlucky = self.payoffs[0, 0] / runner.deals
        margin = self.effort.margin * runner.noise_against(ahead) + unlucky
        return bool(ahead.points - runner.points > margin)
