"""Play a candidate move out on imagined deals."""

import numpy as np

from .compiled import Floats, Ints, Record, compiled
from .network import RIVAL_TEMPERATURE, SELF, favourite, pick, study, weigh
from .table import apply, imagine


@compiled
def play_out(
    policy: Record,
    mind: Record,
    rivals: Record,
    rival_mind: Record,
    tables: Record,
    move: int,
    hands: Ints,
    styles: Ints,
    luck: Floats,
    payoffs: Floats,
) -> tuple[Floats, int]:
    """The score on each deal, and how many times the bid was made.

    `tables` is the real position and a spare. Each seat chooses from its own hand alone, so no
    playout knows more than a player would. Rivals' choices come from `luck`, which is the same
    for every candidate.
    """
    seat = tables[0].to_act
    scores, times_made = np.empty(len(hands)), 0
    for deal in range(len(hands)):
        table = imagine(tables, hands[deal])
        apply(table, move)
        while table.tricks_left:
            if table.to_act == seat:
                study(policy, mind, table)
                weigh(policy, mind, SELF, 1.0)
                apply(table, mind.moves[favourite(mind)])
            else:
                study(rivals, rival_mind, table)
                weigh(rivals, rival_mind, styles[deal, table.to_act], RIVAL_TEMPERATURE)
                turn = 0 if table.bidding else table.tricks_left
                apply(table, rival_mind.moves[pick(rival_mind, luck[deal, turn, table.to_act])])
        scores[deal] = payoffs[table.bids[seat], table.taken[seat]]
        times_made += table.bids[seat] == table.taken[seat]
    return scores, times_made
