"""Where the search spends its deals."""

from random import Random

import numpy as np
import pytest

from game.engine import Options, deal
from game.engine.bots.expert import _new_search, search
from game.engine.bots.expert.config import SearchConfig
from game.engine.bots.expert.noise import expected_regret

from .positions import played_by, position

pytestmark = pytest.mark.slow


def deals_spent(now, **settings):
    searched = _new_search(now.view(now.to_act), 1, SearchConfig(**settings), ())
    searched.choose()
    return max(each.deals for each in searched.candidates)


@pytest.mark.parametrize("gap", [0, 0.3, 2])
def test_expected_regret_is_the_mean_of_what_a_trailing_move_might_gain(gap):
    leads = np.random.default_rng(1).normal(-gap, 0.8, 400_000)
    assert expected_regret(gap, 0.8) == pytest.approx(leads.clip(0).mean(), abs=0.003)


def test_a_plain_choice_gets_one_batch():
    assert deals_spent(position("AH", "2C", "3C", "4C")) == 32


def test_close_calls_get_more_deals_the_cheaper_they_are_and_long_hands_get_few():
    openings = [deal(Options(), 0, 0, Random(seed)) for seed in range(12)]
    late = [played_by("standard", opening, tricks=5) for opening in openings]
    dear, usual = ([deals_spent(now, price=price) for now in late] for price in (1e-4, 4e-7))
    assert sum(usual) > 3 * sum(dear)
    assert max(deals_spent(opening) for opening in openings) == 64


def test_a_long_hand_with_one_plausible_move_samples_no_deal(monkeypatch):
    monkeypatch.delattr(search, "DealSampler")
    hands = "AH KH QH JH TH 9H 8H 7H 6H", "2C 3C 4C 5C 6C 7C 8C 9C TC", "2D 3D 4D 5D 6D 7D 8D 9D TD"
    assert deals_spent(position(*hands, moves="9 1 1 AH"), long_hand=9) == 0
