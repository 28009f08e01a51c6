"""A bid's chance allows for how well the seat has been playing."""

from random import Random

import numpy as np
import pytest

from game.engine import Options, advise, deal, finish_round, made_bid, play_bots
from game.engine.bots.expert import slips
from game.engine.bots.expert.config import SearchConfig
from game.engine.bots.expert.slips import slip_rate_from
from support.players import player

from .positions import played_by, position

pytestmark = pytest.mark.slow

TABLE = [player("easy"), player("policy"), player("sampler"), player("policy")]
LIGHT_SEARCH = SearchConfig(most_deals=32)


def four_rounds(seed):
    random = Random(seed)
    return [finish_round(deal(Options(), index, 0, random), TABLE) for index in range(4)]


@pytest.fixture(scope="module")
def earlier():
    return four_rounds(1)


def test_a_seat_slips_as_often_as_its_own_cards_fell_short_of_the_policys():
    rates = [
        [slip_rate_from(each, seat) for seat in range(3)] for each in map(four_rounds, range(6))
    ]
    easy, policy, sampler = np.mean(rates, axis=0)
    assert 1 >= easy > 2 * sampler > policy == 0


def test_nobody_slips_before_they_have_played():
    assert slip_rate_from([], 0) == 0


def test_a_blunder_counts_for_less_among_good_rounds_and_is_forgotten_after_four(earlier):
    hands = "9C 5D", "AC 2C", "KC 6D", "3C 7D"
    blunder = position(*hands, moves="0 0 1 0 9C AC KC 3C 2C 6D 7D 5D")
    alone, among_three, after_four = (
        slip_rate_from([blunder, *earlier[:rounds]], seat=1) for rounds in (0, 3, 4)
    )
    assert alone > 2 * among_three > after_four == 0


def test_slips_lower_a_bids_chance_and_leave_its_points_and_a_cards_figures(earlier, monkeypatch):
    opening = deal(Options(), 4, 3, Random(4))
    leading = played_by("standard", opening, tricks=1)
    views = opening.view(0), leading.view(leading.to_act)

    def advice_at(slip_rate):
        monkeypatch.setattr(slips, "slip_rate_from", lambda *_: slip_rate)
        return [advise(view, 1, earlier=earlier) for view in views]

    (bids, cards), (careless_bids, careless_cards) = advice_at(0.0), advice_at(0.8)
    assert careless_cards == cards
    assert [(b.move, b.points, b.noise) for b in careless_bids] == [
        (b.move, b.points, b.noise) for b in bids
    ]
    assert careless_bids[0].chance < bids[0].chance - 0.05
    for bid in careless_bids:
        assert bid.endings[bid.move] == pytest.approx(bid.chance, abs=1e-4)


def test_a_bid_that_cannot_be_missed_stays_certain_for_a_careless_player(earlier):
    assert slip_rate_from(earlier, 0) > 0.5
    view = position("AH KH QH", "2C 3C 4C", "5C 6C 7C", "8C 9C 2D").view(0)
    best = advise(view, 1, earlier=earlier)[0]
    assert (best.move, best.points, best.chance) == (3, 13, 1)


def test_a_beginner_makes_their_bids_about_as_often_as_they_are_told():
    options, random = Options(hands=(7,)), Random(1)
    bots, earlier, told, made = [player("easy"), *[player("standard")] * 3], [], [], []
    for _ in range(400):
        opening = deal(options, 0, 3, random)
        turns = list(play_bots(opening, bots))
        bid, finished = turns[0].move, turns[-1].position
        advice = advise(opening.view(0), 1, LIGHT_SEARCH, earlier)
        told.append(next(each.chance for each in advice if each.move == bid))
        made.append(made_bid(bid, finished.taken[0]))
        earlier.append(finished)
    assert np.mean(told) == pytest.approx(np.mean(made), abs=0.09)
