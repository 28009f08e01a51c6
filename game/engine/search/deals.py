"""Imagine where the unseen cards might be.

An imagined deal lays every unseen card in a row of slots: one rival's hand after another, and
then the stock. No deal ever gives a rival a suit that they have failed to follow.
"""

import numpy as np

from ..laws import left_of
from ..position import View
from .compiled import Floats, Ints, Record, compiled, count, inlined, ranks_in
from .network import weigh_moves
from .table import MAX_SEATS, TABLE, apply, history_of, opening_of, place_of, unseen_by

STOCK = MAX_SEATS
Random = np.random.Generator


@compiled
def slot_owners(table: Record) -> Ints:
    """Who holds each slot, as seen by the seat to act."""
    unseen = unseen_by(table, table.to_act)
    owners = np.full(sum([count(ranks_in(unseen, suit)) for suit in range(4)]), STOCK)
    filled = 0
    for places in range(1, table.players):
        has_played = not table.bidding and places >= table.players - table.acted
        held = table.tricks_left - has_played
        owners[filled : filled + held] = left_of(table.to_act, table.players, places)
        filled += held
    return owners


@inlined
def _may_hold(table: Record, owner: int, card: int) -> bool:
    return bool(owner == STOCK or not table.voids[owner] >> card // 13 & 1)


@compiled
def _shuffle(table: Record, owners: Ints, deal: Ints, start: int, random: Random) -> None:
    """Fisher–Yates on the slots from `start`, skipping any swap that a void forbids."""
    for slot in range(start, len(deal)):
        if owners[slot] == STOCK:
            break
        other = slot + int(random.random() * (len(deal) - slot))
        card, other_card = deal[slot], deal[other]
        if _may_hold(table, owners[slot], other_card) and _may_hold(table, owners[other], card):
            deal[slot], deal[other] = other_card, card


@compiled
def uniform_deals(table: Record, owners: Ints, wanted: int, random: Random) -> Ints:
    """Deals that fit the cards seen, all equally likely."""
    unseen = unseen_by(table, table.to_act)
    deal = np.array([card for card in range(52) if unseen >> card & 1], np.int8)
    # Pass misplaced cards on at random. This ends, because the real deal fits.
    slot = 0
    while slot < len(deal):
        if _may_hold(table, owners[slot], deal[slot]):
            slot += 1
        else:
            other = int(random.random() * len(deal))
            deal[slot], deal[other] = deal[other], deal[slot]
            slot = min(slot, other)
    deals = np.empty((wanted, len(deal)), np.int8)
    for index in range(-8, wanted):  # the first few only forget how the repair went
        _shuffle(table, owners, deal, 0, random)
        deals[max(index, 0)] = deal
    return deals


@compiled
def hands_of(owners: Ints, deals: Ints) -> Ints:
    """Each deal as a card mask for every seat, and for the stock."""
    hands = np.zeros((len(deals), STOCK + 1), np.int64)
    for index in range(len(deals)):
        for slot in range(len(owners)):
            hands[index, owners[slot]] |= 1 << deals[index, slot]
    return hands


@compiled
def likely_deals(
    network: Record,
    mind: Record,
    moments: Record,
    history: Ints,
    wanted: int,
    temperature: float,
    slack: float,
    random: Random,
) -> Ints:
    """Deals drawn in proportion to how well they explain the rivals' bids and cards.

    `moments` holds the table before each move of `history`, and after the last. A rival's moves
    depend on their own hand alone, so rivals are settled one at a time: weigh that hand, resample,
    and deal the remaining cards afresh. Weighing all at once would leave very few deals standing.
    """
    table = moments[len(history)]
    owners = slot_owners(table)
    deals = uniform_deals(table, owners, wanted, random)
    start = 0
    while start < len(owners) and owners[start] != STOCK:
        rival = owners[start]
        start += (owners == rival).sum()
        if table.bids[rival] < 0:
            continue
        hands = hands_of(owners[:start], deals)[:, rival]
        fit = _fit(network, mind, moments, history, rival, hands, temperature, slack)
        deals = deals[resample(fit, wanted, random)]
        for index in range(wanted):
            _shuffle(table, owners, deals[index], start, random)
    # Copies of one hand end up side by side, and the search reads only the first deals at first.
    return hands_of(owners, deals[np.argsort(random.random(wanted))])


@compiled
def _fit(
    network: Record,
    mind: Record,
    moments: Record,
    history: Ints,
    rival: int,
    hands: Ints,
    temperature: float,
    slack: float,
) -> Floats:
    """For each hand that `rival` might have left, how likely their moves so far would be."""
    fit = np.ones(len(hands))
    played_since = 0
    for ply in range(len(history) - 1, -1, -1):
        moment, move = moments[ply], history[ply]
        if moment.to_act != rival:
            continue
        if not moment.bidding:
            played_since |= 1 << move
        for index in range(len(hands)):
            moment.hands[rival] = hands[index] | played_since
            found = weigh_moves(network, mind, moment, temperature)
            place = place_of(move, mind.moves, found)
            chance = (1 - slack) * mind.odds[place] + slack / found
            if not moment.bidding:
                chance /= _equals(moment.hands[rival], mind.moves, place, found)
            fit[index] *= chance
    return fit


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
