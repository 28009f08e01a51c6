"""Determinizations: deals of the unseen cards, all equally likely.

A deal lays every unseen card in a row of slots: one rival's hand after another, and
then the stock. No deal ever gives a rival a suit that they have shown they lack.
"""

import numpy as np

from ...rules.laws import left_of
from ..compiled.bits import count_all
from ..compiled.jit import Ints, Record, compiled, inlined
from ..compiled.state import MAX_SEATS, unseen_by

STOCK = MAX_SEATS
FREE_REPAIRS = 10_000
Random = np.random.Generator


@inlined
def random_below(limit: int, random: Random) -> int:
    return int(random.random() * limit)


@compiled
def slot_owners(state: Record) -> Ints:
    """Who holds each slot, as seen by the seat to act."""
    owners = np.full(count_all(unseen_by(state, state.to_act)), STOCK)
    filled = 0
    for places in range(1, state.players):
        has_played = not state.bidding and places >= state.players - state.acted
        held = state.tricks_left - has_played
        owners[filled : filled + held] = left_of(state.to_act, state.players, places)
        filled += held
    return owners


@inlined
def may_hold(state: Record, owner: int, card: int) -> bool:
    return bool(owner == STOCK or not state.voids[owner] >> card // 13 & 1)


@compiled
def _shuffle(state: Record, owners: Ints, deal: Ints, random: Random) -> None:
    """Fisher–Yates on the slots, skipping any swap that a void forbids."""
    for slot in range(len(deal)):
        if owners[slot] == STOCK:
            break
        other = slot + random_below(len(deal) - slot, random)
        card, other_card = deal[slot], deal[other]
        if may_hold(state, owners[slot], other_card) and may_hold(state, owners[other], card):
            deal[slot], deal[other] = other_card, card


@compiled
def uniform_deals(state: Record, owners: Ints, wanted: int, random: Random) -> Ints:
    """Deals that fit the cards seen, all equally likely."""
    unseen = unseen_by(state, state.to_act)
    deal = np.array([card for card in range(52) if unseen >> card & 1], np.int8)
    # Pass misplaced cards on at random. This ends, because the real deal fits.
    slot = repairs = 0
    while slot < len(deal):
        if may_hold(state, owners[slot], deal[slot]):
            slot += 1
        else:
            other = random_below(len(deal), random)
            repairs += 1
            # With no stock and many voids, it ends soon only if each card goes where it fits.
            if repairs < FREE_REPAIRS or may_hold(state, owners[other], deal[slot]):
                deal[slot], deal[other] = deal[other], deal[slot]
                slot = min(slot, other)
    deals = np.empty((wanted, len(deal)), np.int8)
    for index in range(-8, wanted):  # the first few only forget how the repair went
        _shuffle(state, owners, deal, random)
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
