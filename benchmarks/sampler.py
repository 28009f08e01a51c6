"""The plain sampler: the baseline that Expert has to beat.

It samples deals that fit the cards seen, weights them roughly by the bids, plays every legal move
out with Standard's rules of thumb, and takes the best mean score.
"""

from dataclasses import dataclass

import numpy as np

from game.engine import Move, View
from game.engine.bots.expert.advice import random_for
from game.engine.bots.expert.deals import hands_of, slot_owners, uniform_deals
from game.engine.bots.expert.rules_of_thumb import thumb_move, trick_odds
from game.engine.bots.expert.table import (
    MAX_SEATS,
    TABLE,
    apply,
    encode,
    imagine,
    opening_of,
    payoffs_of,
    table_of,
)
from game.engine.compiled import Floats, Ints, Record, compiled


@dataclass(frozen=True)
class PlainSampler:
    seed: int
    deals: int = 300

    def choose(self, view: View) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        random = np.random.default_rng(random_for(view, self.seed).getrandbits(64))
        tables = np.zeros(2, TABLE)
        tables[0] = table_of(view)
        owners = slot_owners(tables[0])
        hands = hands_of(owners, uniform_deals(tables[0], owners, self.deals, random))
        played = np.zeros(MAX_SEATS, np.int64)
        for seat, move in view.history[view.options.players :]:
            played[seat] |= 1 << encode(move)
        weights = _fit_to_bids(opening_of(view), tables[0], hands, played)
        payoffs = payoffs_of(view.options.scheme)
        return max(moves, key=lambda move: _scores(tables, encode(move), hands, payoffs) @ weights)


@compiled
def _fit_to_bids(opening: Record, table: Record, hands: Ints, played: Ints) -> Floats:
    """A bid is taken to be as likely as that many tricks were, with some slack."""
    weights = np.ones(len(hands))
    for rival in range(table.players):
        if rival != table.to_act and table.bids[rival] >= 0:
            for deal in range(len(hands)):
                opening.hands[rival] = hands[deal, rival] | played[rival]
                weights[deal] *= trick_odds(opening, rival)[table.bids[rival]] ** 1.5 + 0.02
    return weights


@compiled
def _scores(tables: Record, move: int, hands: Ints, payoffs: Floats) -> Floats:
    seat = tables[0].to_act
    scores = np.empty(len(hands))
    for deal in range(len(hands)):
        table = imagine(tables, hands[deal])
        apply(table, move)
        while table.tricks_left:
            apply(table, thumb_move(table, payoffs))
        scores[deal] = payoffs[table.bids[seat], table.taken[seat]]
    return scores
