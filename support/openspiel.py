"""OpenSpiel's `oh_hell`: a referee for the tests, an ISMCTS opponent, and a yardstick for speed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts

from game.engine import DECK, Card, Move, Round, View
from game.engine.bots.compiled.state import state_of
from game.engine.bots.expert.deals import slot_owners, uniform_deals
from game.engine.bots.seeding import random_for

State = Any
SIMULATIONS = 1000
EXPLORATION = 10.0
"""UCT's constant, in points."""

ACTIONS: dict[Move, int] = {card: card.rank * 4 + "CDSH".index(str(card)[1]) for card in DECK}
ACTIONS |= {bid: 52 + bid for bid in range(18)}
MOVES = {action: move for move, action in ACTIONS.items()}


@cache
def _game(players: int) -> Any:
    return pyspiel.load_game("oh_hell", {"players": players})


def _state(view: View, hands: Sequence[Sequence[int]]) -> State:
    assert view.turned is not None, "OpenSpiel always turns a card"
    state = _game(view.options.players).new_initial_state()
    dealt = [action for one_each in zip(*hands, strict=True) for action in one_each]
    moves = [ACTIONS[move] for _, move in view.history]
    for action in (view.hand_size, view.dealer, *dealt, ACTIONS[view.turned], *moves):
        state.apply_action(action)
    return state


def openspiel_state(position: Round) -> State:
    views = [position.view(seat) for seat in range(position.options.players)]
    return _state(views[0], [[ACTIONS[card] for card in view.dealt] for view in views])


def native_ismcts(position: Round, seed: int) -> Move:
    """The C++ bot as shipped. It knows which cards were dealt, so it is timed but never played."""
    assert position.to_act is not None
    bot_seed = random_for(position.view(position.to_act), seed).getrandbits(31)
    bot = pyspiel.ISMCTSBot(
        bot_seed,
        pyspiel.RandomRolloutEvaluator(1, bot_seed),
        EXPLORATION,
        SIMULATIONS,
        final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
    )
    return MOVES[bot.step(openspiel_state(position))]


@dataclass(frozen=True)
class HonestIsmcts:
    """The Python bot, given deals drawn from all of the unseen cards."""

    seed: int

    def choose(self, view: View) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        random = random_for(view, self.seed)
        deals = _determinizations(view, np.random.default_rng(random.getrandbits(64)))
        bot = _Bot(
            _game(view.options.players),
            _RandomRollout(random),
            EXPLORATION,
            SIMULATIONS,
            random_state=np.random.RandomState(random.getrandbits(32)),
        )
        bot.set_resampler(lambda _state, _player: next(deals))
        return MOVES[bot.step(next(deals))]


def _determinizations(view: View, random: np.random.Generator) -> Iterator[State]:
    """Fresh states that `view` cannot tell apart."""
    players, size = view.options.players, view.hand_size
    compiled = state_of(view)
    owners = slot_owners(compiled)
    actions = np.array([ACTIONS[card] for card in DECK])
    unseen = actions[uniform_deals(compiled, owners, SIMULATIONS + 1, random)]
    hands = np.empty((len(unseen), size, players), np.int64)
    for seat in range(players):
        played = [m for who, m in view.history if who == seat and isinstance(m, Card)]
        known = view.dealt if seat == view.seat else played
        hands[:, : len(known), seat] = [ACTIONS[card] for card in known]
        hands[:, len(known) :, seat] = unseen[:, owners == seat]
    history = _state(view, hands[0].T.tolist()).history()
    lines = [f"{action}\n" for action in range(max(MOVES) + 1)]
    before, after = (
        "".join(lines[a] for a in part) for part in (history[:2], history[2 + size * players :])
    )
    for dealt in hands.reshape(len(unseen), -1).tolist():
        text = before + "".join([lines[action] for action in dealt]) + after
        yield _game(players).deserialize_state(text)


class _RandomRollout:
    """OpenSpiel's default evaluator, less NumPy's overhead on each random card."""

    def __init__(self, random: Random) -> None:
        self.random = random.random

    def prior(self, _state: State) -> list[tuple[int, float]]:
        actions = _state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]

    def evaluate(self, state: State) -> Any:
        while actions := state.legal_actions():
            state.apply_action(actions[int(self.random() * len(actions))])
        return state.returns()


class _Bot(ismcts.ISMCTSBot):  # type: ignore[misc]
    def _action_value(self, node: Any, child: Any) -> float:
        """The same UCT formula, without NumPy's overhead on scalars."""
        explore = EXPLORATION * math.sqrt(math.log(node.total_visits) / child.visits)
        return float(child.return_sum / child.visits + explore)
