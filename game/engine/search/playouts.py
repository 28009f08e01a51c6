"""Play a candidate move out on imagined deals."""

import numpy as np

from .compiled import Floats, Ints, Record, compiled
from .network import pick, weigh_moves
from .rules_of_thumb import thumb_move
from .table import apply


@compiled
def play_out(
    network: Record,
    mind: Record,
    tables: Record,
    move: int,
    hands: Ints,
    by_thumb: Ints,
    luck: Floats,
    payoffs: Floats,
    temperature: float,
) -> tuple[Floats, int]:
    """The score on each deal, and how many times the bid was made.

    `tables` is the real position and a spare. Each seat chooses from its own hand alone, so no
    playout knows more than a player would. Rivals' choices come from `luck`, which is the same
    for every candidate.
    """
    table = tables[1]
    seat = tables[0].to_act
    scores, times_made = np.empty(len(hands)), 0
    for deal in range(len(hands)):
        tables[1] = tables[0]
        for rival in range(table.players):
            if rival != seat:
                table.hands[rival] = hands[deal, rival]
        apply(table, move)
        while table.tricks_left:
            if by_thumb[deal, table.to_act]:
                apply(table, thumb_move(table, payoffs))
                continue
            found = weigh_moves(network, mind, table, temperature)
            if table.to_act == seat:
                place = 0
                for other in range(found):
                    place = other if mind.odds[other] > mind.odds[place] else place
            else:
                turn = 0 if table.bidding else table.tricks_left
                place = pick(mind.odds, found, luck[deal, turn, table.to_act])
            apply(table, mind.moves[place])
        scores[deal] = payoffs[table.bids[seat], table.taken[seat]]
        times_made += table.bids[seat] == table.taken[seat]
    return scores, times_made
