"""Play a candidate move out on imagined deals, with the network in every seat."""

from .compiled import Floats, Ints, Record, compiled
from .network import forecast_tricks, pick, weigh_moves
from .table import MAX_MOVES, apply, distinct_moves

POINTS, CHANCE = range(2)


@compiled
def play_out(
    network: Record,
    mind: Record,
    tables: Record,
    move: int,
    hands: Ints,
    luck: Floats,
    payoffs: Floats,
    horizon: int,
    temperature: float,
    outcomes: Floats,
) -> None:
    """Fill `outcomes` with the points and the chance of making the bid on each deal.

    `tables` is the real position and a spare. Each seat chooses from its own hand alone, so no
    playout knows more than a player would. After `horizon` tricks the forecast takes over.
    Rivals' choices come from `luck`, which is the same for every candidate.
    """
    table = tables[1]
    seat = tables[0].to_act
    stop_at = tables[0].tricks_left - horizon
    for deal in range(len(hands)):
        tables[1] = tables[0]
        for rival in range(table.players):
            if rival != seat:
                table.hands[rival] = hands[deal, rival]
        apply(table, move)
        while table.tricks_left:
            if table.to_act != seat:
                found = weigh_moves(network, mind, table, temperature)
                turn = 0 if table.bidding else table.tricks_left
                place = pick(mind.odds, found, luck[deal, turn, table.to_act])
            elif table.tricks_left <= stop_at and distinct_moves(table, mind.moves) > 1:
                break
            else:
                found = weigh_moves(network, mind, table, 1.0)
                place = 0
                for other in range(found):
                    place = other if mind.odds[other] > mind.odds[place] else place
            apply(table, mind.moves[place])

        bid, taken = table.bids[seat], table.taken[seat]
        if table.tricks_left:
            forecast_tricks(network, mind, table)
            points = 0.0
            for tricks in range(MAX_MOVES):
                points += mind.odds[tricks] * payoffs[bid, tricks]
            outcomes[POINTS, deal], outcomes[CHANCE, deal] = points, mind.odds[bid]
        else:
            outcomes[POINTS, deal], outcomes[CHANCE, deal] = payoffs[bid, taken], bid == taken
