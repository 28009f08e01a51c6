"""A quick information-set tree search with random playouts, for the rival model to copy."""

from dataclasses import dataclass

import numpy as np

from game.engine import Move, View
from game.engine.bots.expert.advice import random_for
from game.engine.bots.expert.deals import Random, hands_of, random_below, slot_owners, uniform_deals
from game.engine.bots.expert.table import (
    MAX_MOVES,
    MAX_PLIES,
    TABLE,
    apply,
    distinct_moves,
    imagine,
    payoffs_of,
    table_of,
)
from game.engine.compiled import Floats, Ints, Record, compiled, list_cards
from game.engine.rules import laws

SIMULATIONS = 1000
EXPLORATION = 10.0


@dataclass(frozen=True)
class TreeSearch:
    seed: int
    stock: int = 0
    """The undealt cards, for a teacher who plays as if it had looked through them."""

    def choose(self, view: View) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        random = np.random.default_rng(random_for(view, self.seed).getrandbits(64))
        tables = np.array([table_of(view)] * 2, TABLE)
        tables["shown"] |= self.stock
        owners = slot_owners(tables[0])
        hands = hands_of(owners, uniform_deals(tables[0], owners, SIMULATIONS, random))
        return moves[_search(tables, hands, payoffs_of(view.options.scheme), random)]


@compiled
def _search(tables: Record, hands: Ints, payoffs: Floats, random: Random) -> int:
    """One simulation on each deal. A node is a line of play and the hand of the seat to act."""
    moves = np.empty(MAX_MOVES, np.int32)
    nodes = {(0, int(tables[0].hands[tables[0].to_act])): 0}
    visits, totals = np.zeros((2, len(hands) + 1, MAX_MOVES))
    path = np.empty((MAX_PLIES, 3), np.int64)
    for deal in range(len(hands)):
        table = imagine(tables, hands[deal])
        line = depth = 0
        while table.tricks_left:
            key = (line, int(table.hands[table.to_act]))
            if key not in nodes:
                nodes[key] = len(nodes)
                break
            node = nodes[key]
            place = _most_promising(visits[node], totals[node], _legal_moves(table, moves), random)
            path[depth] = node, place, np.int64(table.to_act)
            line, depth = 1 + node * MAX_MOVES + place, depth + 1
            apply(table, moves[place])
        while table.tricks_left:
            apply(table, moves[random_below(_legal_moves(table, moves), random)])
        for step in range(depth):
            node, place, seat = path[step]
            visits[node, place] += 1
            totals[node, place] += payoffs[table.bids[seat], table.taken[seat]]
    return int(np.argmax(visits[0]))


@compiled
def _most_promising(visits: Floats, totals: Floats, found: int, random: Random) -> int:
    """An untried move, or else the one with the highest upper confidence bound."""
    best, best_bound, spread = 0, -np.inf, np.log(visits.sum())
    for place in range(found):
        if visits[place]:
            bound = totals[place] / visits[place] + EXPLORATION * np.sqrt(spread / visits[place])
        else:
            bound = 1e6 + random.random()
        if bound > best_bound:
            best, best_bound = place, bound
    return best


@compiled
def _legal_moves(table: Record, moves: Ints) -> int:
    if table.bidding:
        return distinct_moves(table, moves)
    return list_cards(laws.playable(table.hands[table.to_act], table.led), moves)
