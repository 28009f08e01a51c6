"""Play a candidate move out on imagined deals."""

import numpy as np

from ...compiled import Floats, Ints, Record, compiled, count, inlined, lowest
from .deals import STOCK
from .evidence import Evidence
from .network import RIVAL_TEMPERATURE, SELF, favourite, pick, study, study_knowing, weigh
from .table import apply, equals_of, imagine


@compiled
def play_out(
    policy: Record,
    mind: Record,
    evidence: Evidence,
    tables: Record,
    move: int,
    hands: Ints,
    styles: Ints,
    luck: Floats,
    payoffs: Floats,
) -> tuple[Floats, int]:
    """The score on each deal, and how many times the bid was made.

    `tables` is the real position and a spare. The policy chooses from its own hand alone, so no
    playout knows more than the seat would. Rivals' choices come from `luck`, which is the same
    for every candidate.
    """
    seat, rivals, rival_mind = tables[0].to_act, evidence.rivals, evidence.mind
    scores, times_made = np.empty(len(hands)), 0
    for deal in range(len(hands)):
        table, known = imagine(tables, hands[deal]), hands[deal, STOCK] & evidence.stock_mask
        apply(table, move)
        while table.tricks_left:
            if table.to_act == seat:
                study(policy, mind, table)
                weigh(policy, mind, SELF, 1.0)
                apply(table, mind.moves[favourite(mind)])
            else:
                turn = 0 if table.bidding else table.tricks_left
                style, draw = styles[deal, table.to_act], luck[deal, turn, table.to_act]
                apply(table, rivals_move(rivals, rival_mind, table, style, known, draw))
        scores[deal] = payoffs[table.bids[seat], table.taken[seat]]
        times_made += table.bids[seat] == table.taken[seat]
    return scores, times_made


@inlined
def rivals_move(
    rivals: Record, mind: Record, table: Record, style: int, known: int, luck: float
) -> int:
    """The move of a copy of one `style`, to whom the cards `known` are out of play."""
    found = study_knowing(known, rivals, mind, table)
    weigh(rivals, mind, style, RIVAL_TEMPERATURE)
    place = pick(mind.odds, found, luck)
    if table.bidding or not known:
        return int(mind.moves[place])
    # Cards that are equal to a peeker look different to others, so it matters which it plays.
    ranks = equals_of(table.hands[table.to_act], mind.moves, place, found)
    for _ in range(int(luck * 1e6) % count(ranks)):
        ranks &= ranks - 1
    return int(mind.moves[place] // 13 * 13 + lowest(ranks))
