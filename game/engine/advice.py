"""Expert's evaluation of a position, which the coach shows too."""

from dataclasses import dataclass
from random import Random

import numpy as np

from .cards import Move
from .position import View
from .search.compiled import Floats, Ints, blank
from .search.deals import likely_deals, moments_of
from .search.network import MIND, attune, load_network, weigh_moves
from .search.playouts import CHANCE, POINTS, play_out
from .search.table import encode, history_of, payoffs_of, place_of


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    points: float
    """The expected score for the round."""
    chance: float
    """Of making the bid."""
    noise: float
    """The standard error of the gap in points between this move and the best."""


@dataclass(frozen=True, slots=True)
class Effort:
    """How the search spends its work. It counts deals, not time, so a seed gives one answer."""

    deals: int = 384
    horizon: int = 2
    """Tricks played out before the forecast takes over."""
    temperature: float = 1.5
    """How much looser than the network the rivals are taken to be."""
    slack: float = 0.1
    """The share of a rival's moves that may be pure whim, and so prove nothing."""
    rival_temperature: float = 1.0
    trust: float = 0.0


FIRST_BATCH = 24
CLEARLY_WORSE = 3.0  # standard errors


def advise(view: View, seed: int | None = None, effort: Effort = Effort()) -> list[Advice]:
    """Every legal move of the seat to act, best first."""
    legal = view.legal_moves()
    if not legal:
        raise ValueError("It is not this seat’s turn.")
    search = _Search(view, effort, np.random.default_rng(random_for(view, seed).getrandbits(64)))
    search.race()
    advice = [search.advice_on(move) for move in legal]
    if effort.trust:
        return sorted(
            advice,
            key=lambda each: (
                -each.points
                - effort.trust
                * search.prior[place_of(encode(each.move), search.moves, len(search.moves))]
            ),
        )
    return sorted(advice, key=lambda each: -each.points)


def random_for(view: View, seed: int | None) -> Random:
    """A random stream that depends on nothing but the seed and what the seat has seen."""
    if seed is None:
        return Random()
    return Random(f"{seed} {view.seat} {view.turned} {view.hand} {view.history}")


class _Search:
    """The distinct moves of one position, each played out on the same imagined deals."""

    def __init__(self, view: View, effort: Effort, random: np.random.Generator) -> None:
        self.effort = effort
        self.network, self.mind = load_network(), blank(MIND)
        self.payoffs = payoffs_of(view.options.scheme)
        attune(self.network, self.mind, self.payoffs)

        moments = moments_of(view)
        self.tables = moments[[-1, -1]]
        self.hands = likely_deals(
            self.network,
            self.mind,
            moments,
            history_of(view),
            effort.deals,
            effort.temperature,
            effort.slack,
            random,
        )
        self.luck = random.random((effort.deals, view.hand_size + 1, view.options.players))

        found = weigh_moves(self.network, self.mind, self.tables[0], 1.0)
        self.moves: Ints = self.mind["moves"][:found].copy()
        self.prior = np.log(self.mind["odds"][:found] + 1e-4)
        self.outcomes: list[Floats] = [np.empty((2, 0)) for _ in self.moves]

    def race(self) -> None:
        """Double the deals for the moves still in the running, until the leader has had all."""
        running = list(range(len(self.moves)))
        deals = min(FIRST_BATCH, self.effort.deals)
        while True:
            for place in running:
                self._extend(place, deals)
            if deals == self.effort.deals:
                break
            leader = max(running, key=self._points)
            running = [place for place in running if not self._is_beaten(place, leader)]
            deals = min(2 * deals, self.effort.deals)
        while self.outcomes[self._leader()].shape[1] < deals:
            self._extend(self._leader(), deals)

    def advice_on(self, move: Move) -> Advice:
        place = place_of(encode(move), self.moves, len(self.moves))
        chance = min(1.0, float(self.outcomes[place][CHANCE].mean()))
        return Advice(move, self._points(place), chance, self._gap(place, self._leader())[1])

    def _extend(self, place: int, deals: int) -> None:
        fresh = slice(self.outcomes[place].shape[1], deals)
        outcomes = np.empty((2, fresh.stop - fresh.start))
        play_out(
            self.network,
            self.mind,
            self.tables,
            int(self.moves[place]),
            self.hands[fresh],
            self.luck[fresh],
            self.payoffs,
            self.effort.horizon,
            self.effort.rival_temperature,
            outcomes,
        )
        self.outcomes[place] = np.hstack((self.outcomes[place], outcomes))

    def _points(self, place: int) -> float:
        return float(self.outcomes[place][POINTS].mean())

    def _leader(self) -> int:
        return max(range(len(self.moves)), key=self._points)

    def _gap(self, place: int, leader: int) -> tuple[float, float]:
        """How far a move trails on the deals that both had, and the standard error of that."""
        points = self.outcomes[place][POINTS]
        gaps = self.outcomes[leader][POINTS, : len(points)] - points
        return float(gaps.mean()), float(gaps.std() / len(gaps) ** 0.5)

    def _is_beaten(self, place: int, leader: int) -> bool:
        gap, noise = self._gap(place, leader)
        # One more deal could swing by a whole bonus, which few deals may not have shown yet.
        unlucky = self.payoffs[0, 0] / self.outcomes[place].shape[1]
        return bool(gap > CLEARLY_WORSE * noise + unlucky)
