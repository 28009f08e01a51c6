from random import Random

import numpy as np
import pytest

from benchmarks.arena import play_round, player
from benchmarks.sampler import PlainSampler
from game.engine import DECK, Options, advise, deal, make_bot
from game.engine.bots.expert import network
from game.engine.bots.expert.evidence import evidence_in
from game.engine.bots.expert.inference import Imagination
from game.engine.bots.expert.memory import impression_from
from game.engine.bots.expert.race import Effort
from game.engine.rules.cards import mask_of
from game.engine.rules.laws import NONE
from training.tree_search import TreeSearch

from .positions import played_by, position

FOURTH_ROUND = deal(Options(), 3, 0, Random(3)).view(0)


def three_rounds_among(seats):
    return [play_round(deal(Options(), index, 0, Random(index)), seats) for index in range(3)]


def impression_of(seats):
    return impression_from(three_rounds_among(seats), FOURTH_ROUND, Effort().slack)


def styles_expected_of(seats):
    """Those imagined for seats 1 to 3 before any move."""
    seen = evidence_in(FOURTH_ROUND, impression_of(seats), Effort().slack)
    return Imagination(seen, 7, np.random.default_rng(1)).first(1000)[1][:, 1:]


def seated(bot):
    return lambda now: bot.choose(now.view(now.to_act))


def peeker(now):
    dealt = [card for seat in range(4) for card in now.view(seat).dealt]
    return seated(TreeSearch(1, stock=mask_of(DECK) - mask_of([*dealt, now.turned])))(now)


@pytest.mark.parametrize(
    ("rivals", "company"),
    [
        ([player("standard")] * 3, network.STANDARD),
        ([player("sampler")] * 3, network.SAMPLER),
        ([seated(TreeSearch(1))] * 3, network.TREE_SEARCH),
        ([peeker] * 3, network.PEEKERS),
        ([player("standard"), player("easy"), player("policy")], NONE),
    ],
)
def test_the_company_is_told_from_the_rivals_earlier_rounds(rivals, company):
    assert impression_of([player("standard"), *rivals]).company == company


def test_no_company_is_assumed_in_the_first_round():
    assert impression_from([], FOURTH_ROUND, Effort().slack).company == NONE


def test_a_peeker_who_bids_against_a_dealt_trump_is_thought_to_hold_a_higher_one():
    def chance_of_the_trick(seats):
        view = position("KC", "TH", "3C", "2D", moves="1").view(1)
        advice = advise(view, 1, focus=1, earlier=three_rounds_among(seats))
        return next(each.chance for each in advice if each.move == 1)

    assert chance_of_the_trick([peeker] * 4) < chance_of_the_trick([player("standard")] * 4) - 0.1


def test_each_seats_style_is_remembered_from_earlier_rounds_but_never_for_certain():
    styles = styles_expected_of([player("standard"), player("easy")] * 2)
    right = (styles == [network.EASY, network.STANDARD, network.EASY]).mean(axis=0)
    assert ((right > 0.7) & (right < 1)).all()


def test_players_who_fit_no_copy_are_taken_for_strangers():
    styles = styles_expected_of([seated(PlainSampler(seed=1, deals=6))] * 4)
    assert np.mean(styles == network.STRANGER) > 0.7


def test_less_is_read_into_the_bids_of_players_who_were_careless_before():
    def chance_of_the_trick(level):
        earlier = [played_by(level, deal(Options(), i, 0, Random(i)), 10 - i) for i in range(2)]
        view = position("AC", "KH", "3H", "2D", moves="1 1").view(2)
        return next(a.chance for a in advise(view, 1, focus=1, earlier=earlier) if a.move == 1)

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
