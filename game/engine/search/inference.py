"""Favour the imagined deals that best explain what the rivals have bid and played."""

from typing import NamedTuple

import numpy as np

from ..position import View
from .compiled import Floats, Ints, Record, compiled, count, inlined, ranks_in
from .deals import STOCK, Random, hands_of, shuffle_from, slot_owners, uniform_deals
from .network import weigh_moves
from .rules_of_thumb import thumb_move
from .table import MAX_SEATS, TABLE, apply, history_of, opening_of, place_of


class Rivals(NamedTuple):
    """How the other seats are taken to play: loosely like the network, or by rules of thumb."""

    temperature: float = 3.5
    """How much looser than the network they play in playouts."""
    looseness: float = 1.1
    """The same for reading their past moves, for each card dealt. A long round has many
    moves to explain, and a strict reading would leave few deals standing."""
    thumb_share: float = 0.1
    """The chance, before any of their moves is seen, that a rival plays by rules of thumb."""
    slack: float = 0.1
    """The share of their moves that may be pure whim, and so prove nothing."""


@compiled
def likely_deals(
    network: Record,
    mind: Record,
    moments: Record,
    history: Ints,
    payoffs: Floats,
    rivals: Rivals,
    wanted: int,
    random: Random,
) -> tuple[Ints, Ints]:
    """Every seat's hand in each deal, and whether that seat plays it by rules of thumb.

    `moments` holds the table before each move of `history`, and after the last. A rival's moves
    depend on their own hand alone, so rivals are settled one at a time: weigh that hand, resample,
    and deal the remaining cards afresh. Weighing all at once would leave very few deals standing.
    """
    table = moments[len(history)]
    owners = slot_owners(table)
    deals = uniform_deals(table, owners, wanted, random)
    by_thumb = np.zeros((wanted, MAX_SEATS), np.int8)
    start = 0
    while start < len(owners) and owners[start] != STOCK:
        rival = owners[start]
        start += (owners == rival).sum()
        hands = hands_of(owners[:start], deals)[:, rival]
        network_fit, thumb_fit = _fit(
            network, mind, moments, history, payoffs, rivals, rival, hands
        )
        chosen = resample(network_fit + thumb_fit, wanted, random)
        deals, by_thumb = deals[chosen], by_thumb[chosen]
        for index, source in enumerate(chosen):
            either = network_fit[source] + thumb_fit[source]
            by_thumb[index, rival] = random.random() * either < thumb_fit[source]
            shuffle_from(table, owners, deals[index], start, random)
    # Copies of one hand end up side by side, and the search reads only the first deals at first.
    order = np.argsort(random.random(wanted))
    return hands_of(owners, deals[order]), by_thumb[order]


@compiled
def _fit(
    network: Record,
    mind: Record,
    moments: Record,
    history: Ints,
    payoffs: Floats,
    rivals: Rivals,
    rival: int,
    hands: Ints,
) -> tuple[Floats, Floats]:
    """For each hand that `rival` might have left, how likely their moves are in each style."""
    network_fit = np.full(len(hands), 1 - rivals.thumb_share)
    thumb_fit = np.full(len(hands), rivals.thumb_share)
    temperature = rivals.looseness * (1 + moments[0].hand_size)
    played_since = 0
    for ply in range(len(history) - 1, -1, -1):
        moment, move = moments[ply], history[ply]
        if moment.to_act != rival:
            continue
        if not moment.bidding:
            played_since |= 1 << move
        for index in range(len(hands)):
            hand = moment.hands[rival] = hands[index] | played_since
            found = weigh_moves(network, mind, moment, temperature)
            place = place_of(move, mind.moves, found)
            is_thumb = place == place_of(thumb_move(moment, payoffs), mind.moves, found)
            equals = 1 if moment.bidding else _equals(hand, mind.moves, place, found)
            whim = rivals.slack / found
            network_fit[index] *= ((1 - rivals.slack) * mind.odds[place] + whim) / equals
            thumb_fit[index] *= ((1 - rivals.slack) * is_thumb + whim) / equals
    return network_fit, thumb_fit


@inlined
def _equals(hand: int, moves: Ints, place: int, found: int) -> int:
    """How many cards of `hand` one distinct move stands for."""
    if place + 1 < found:
        hand &= (1 << moves[place + 1]) - 1
    return count(ranks_in(hand, moves[place] // 13) >> moves[place] % 13)


@compiled
def resample(weights: Floats, wanted: int, random: Random) -> Ints:
    """Indexes in proportion to `weights`, evenly spaced to add as little noise as possible."""
    edges = np.cumsum(weights)
    points = (np.arange(wanted) + random.random()) / wanted * edges[-1]
    chosen: Ints = np.searchsorted(edges[:-1], points)
    return chosen


def moments_of(view: View) -> Record:
    """The table before each move so far, and after the last."""
    history = history_of(view)
    moments = np.zeros(len(history) + 1, TABLE)
    moments[0] = opening_of(view)
    _fill_moments(moments, history)
    return moments


@compiled
def _fill_moments(moments: Record, history: Ints) -> None:
    for ply in range(len(history)):
        moments[ply + 1] = moments[ply]
        apply(moments[ply + 1], history[ply])
