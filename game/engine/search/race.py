"""Race the moves of one position against each other, on the same imagined deals."""

from dataclasses import dataclass, field

import numpy as np

from ..cards import Move
from ..position import View
from .compiled import Floats, blank
from .inference import Rivals, likely_deals, moments_of
from .network import MIND, attune, load_network, weigh_moves
from .playouts import play_out
from .table import encode, history_of, payoffs_of

FIRST_BATCH = 16
FEWEST_DEALS = 96
"""The winner gets this many even if it is alone, so that its figures mean something."""


@dataclass(frozen=True, slots=True)
class Effort:
    """How the search spends its work. It counts deals, not time, so a seed gives one answer."""

    cards: int = 9000
    """The most cards played out for one move: long rounds get fewer deals."""
    most_deals: int = 640
    pool: int = 2
    """Deals weighed for each one that is played out."""
    rivals: Rivals = Rivals()
    trust: float = 0.4
    """Standard errors that a move is marked down, for each unit of log odds against it."""
    margin: float = 1.5
    """Standard errors by which a move must trail to be dropped."""


@dataclass
class Runner:
    move: int
    doubt: float
    """How much less the network likes this move than its favourite, in log odds."""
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
    spread = values - values.sum() / len(values)
    return float((spread @ spread) ** 0.5 / len(values))


class Race:
    def __init__(self, view: View, effort: Effort, random: np.random.Generator) -> None:
        self.effort = effort
        self.network, self.mind = load_network(), blank(MIND)
        self.payoffs = payoffs_of(view.options.scheme)
        attune(self.network, self.mind, self.payoffs)

        players = view.options.players
        self.deals = min(effort.most_deals, effort.cards // (players * len(view.hand)))
        moments = moments_of(view)
        self.tables = moments[[-1, -1]]
        history = history_of(view)
        self.hands, self.by_thumb = likely_deals(
            self.network,
            self.mind,
            moments,
            history,
            self.payoffs,
            effort.rivals,
            self.deals * effort.pool,
            random,
        )
        self.luck = random.random((self.deals, view.hand_size + 1, players))

        found = weigh_moves(self.network, self.mind, self.tables[0], 1.0)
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
        running, deals = self.runners, FIRST_BATCH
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
        for runner in runners:
            fresh = slice(runner.deals, deals)
            scores, times_made = play_out(
                self.network,
                self.mind,
                self.tables,
                runner.move,
                self.hands[fresh],
                self.by_thumb[fresh],
                self.luck[fresh],
                self.payoffs,
                self.effort.rivals.temperature,
            )
            runner.scores = np.concatenate((runner.scores, scores))
            runner.times_made += times_made
        for runner in runners:
            runner.points = self._estimate(runner)

    def _estimate(self, runner: Runner) -> float:
        """The mean score, leaning toward the network's opinion by no more than its own noise."""
        lean = self.effort.trust * runner.doubt * runner.noise_against(self.favourite)
        return float(runner.scores.mean()) - min(lean, _standard_error(runner.scores))

    def _is_beaten(self, runner: Runner, ahead: Runner) -> bool:
        # One more deal could swing by a whole bonus, which few deals may not have shown yet.
        unlucky = self.payoffs[0, 0] / runner.deals
        margin = self.effort.margin * runner.noise_against(ahead) + unlucky
        return bool(ahead.points - runner.points > margin)
