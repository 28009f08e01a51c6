from random import Random

import numpy as np
import pytest

from game.engine import Options, advise, deal, finish_round, make_bot
from game.engine.bots.expert import network
from game.engine.bots.expert.config import SearchConfig
from game.engine.bots.expert.deal_sampler import DealSampler
from game.engine.bots.expert.likelihood import evidence_in
from game.engine.bots.expert.style_prior import style_prior_from
from support.players import player
from support.sampler import PlainSampler
from training.tree_search import TreeSearch

from .positions import played_by, position

pytestmark = pytest.mark.slow

FIFTH_ROUND = deal(Options(), 4, 3, Random(4)).view(0)


def four_rounds_among(seats):
    return [finish_round(deal(Options(), index, 0, Random(index)), seats) for index in range(4)]


def prior_after(seats):
    return style_prior_from(four_rounds_among(seats), FIFTH_ROUND, SearchConfig().random_move_rate)


def styles_expected_of(seats):
    """Those sampled for seats 1 to 3 before any move."""
    seen = evidence_in(FIFTH_ROUND, prior_after(seats), SearchConfig().random_move_rate)
    return DealSampler(seen, 7, np.random.default_rng(1)).first(1000)[1][:, 1:]


def test_each_rivals_style_is_told_from_earlier_rounds():
    prior = prior_after([player("standard"), player("policy"), player("sampler"), TreeSearch(1)])
    expected = [network.STANDARD, network.POLICY_STYLE, network.SAMPLER, network.TREE_SEARCH]
    assert prior.argmax(axis=1).tolist() == expected


def test_a_style_that_is_ruled_out_is_dropped_but_never_the_unknown_one():
    prior = prior_after([player("standard")] * 4)
    assert not prior[:, network.EASY].any()
    assert prior[:, network.UNKNOWN_STYLE].all()
    assert prior.sum(axis=1) == pytest.approx(1)


def test_each_seats_style_is_remembered_from_earlier_rounds_but_never_for_certain():
    styles = styles_expected_of([player("standard"), player("easy")] * 2)
    right = (styles == [network.EASY, network.STANDARD, network.EASY]).mean(axis=0)
    assert ((right > 0.7) & (right < 1)).all()


def test_players_who_fit_no_style_are_given_the_unknown_one():
    styles = styles_expected_of([PlainSampler(seed=1, deals=2)] * 4)
    assert np.mean(styles == network.UNKNOWN_STYLE) > 0.7


def test_less_is_read_into_the_bids_of_players_who_were_careless_before():
    def chance_of_the_trick(level):
        earlier = [played_by(level, deal(Options(), i, 0, Random(i)), 10 - i) for i in range(4)]
        view = position("AC", "KH", "3H", "2D", moves="1 1").view(2)
        return next(a.chance for a in advise(view, 1, earlier=earlier) if a.move == 1)

    assert chance_of_the_trick("easy") > chance_of_the_trick("standard") + 0.25


@pytest.mark.parametrize(
    "earlier",
    [
        position("AH", "2C", "3C", "4C", moves="1 0 0 1"),
        position("AH", "2C", "3C", moves="1 0 1 AH 2C 3C"),
    ],
)
def test_only_finished_rounds_of_the_match_can_be_remembered(earlier):
    with pytest.raises(ValueError, match="finished one of the same match"):
        make_bot("expert", 1, [earlier]).choose(position("AH", "2C", "3C", "4C").view(0))
