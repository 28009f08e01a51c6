import subprocess
import sys
from random import Random

import pytest
from hypothesis import given

from game.engine import (
    DECK,
    LEVELS,
    Options,
    Phase,
    Round,
    advise,
    estimate_bid,
    make_bot,
    play_bots,
)
from support.server import ROOT

from .positions import decisions, position, redealt

BOTH = [
    (("2C 2D 2S", "3C 3D 3S", "5C 4D 4S", "AH 7D 4C"), "1 1 0", {"2", "3"}),
    (("9C 2D", "5C 3D", "TC 4D", "AH 2H"), "0 0 1 2 9C 5C TC", {"2H"}),
    (("KC 2D", "6C 3D", "8C 4D", "QC 3C"), "1 0 0 0 KC 6C 8C", {"QC"}),
]
EXPERT_ONLY = [
    (("9C 2D 2S", "5C 3D 3S", "TC 4D 4S", "AH KC 2C"), "1 0 0 1 9C 5C TC", {"2C"}),
    (("AC", "KH", "3H", "2D"), "1 1", {"0"}),
    (("2C", "3C", "3H", "2D"), "0 0", {"1"}),
]


def choice(level, now, seed=1):
    return make_bot(level, seed=seed).choose(now.view(now.to_act))


@pytest.mark.parametrize(
    ("level", "hands", "moves", "right"),
    [("standard", *case) for case in BOTH] + [("expert", *case) for case in BOTH + EXPERT_ONLY],
)
def test_known_positions(level, hands, moves, right):
    now = position(*hands, moves=moves)
    assert {str(choice(level, now, seed)) for seed in range(10)} <= right


@pytest.mark.parametrize(("scoring", "card"), [("standard", "AC"), ("rikiki", "3C")])
@pytest.mark.parametrize("level", ["standard", "expert"])
def test_once_over_the_bid_tricks_are_taken_only_if_they_score(level, scoring, card):
    # Seat 3 takes a trick that it did not bid for, loses the next, and is last to the third.
    hands = ("2S AD 9C 4D", "3S 3D 5C 5D", "4S 2D 8C 6D", "AS 7D AC 3C")
    moves = "1 0 0 0 2S 3S 4S AS 7D AD 3D 2D 9C 5C 8C"
    assert str(choice(level, position(*hands, moves=moves, scoring=scoring))) == card


@pytest.mark.parametrize(
    ("hands", "moves", "lead"),
    [
        (("QH AS", "2H 3D", "4C 4D", "5C 5D"), "2 0 0 1", "QH"),
        (("KH QH AS", "2H 3D 3C", "4C 4D 4S", "5C 5D 5S"), "3 0 0 1", "KH"),
        (("KH QH AS", "2H 3D 3C", "3H 4D 4S", "5C 5D 5S"), "3 0 0 1 KH 2H 3H 5C", "QH"),
        (("AC JH AS", "2H 3D 3C", "4C 4D 4S", "2C 5D 5S"), "2 0 0 0", "AC"),
        (("2C JH AS", "2H 3D 3C", "4C 4D 4S", "5C 5D 5S"), "2 0 0 0", "AS"),
        (("AC KS", "2H 3D", "4C 4D", "5C 5D"), "2 0 0 1", "AC"),
    ],
)
def test_standard_draws_trumps_first_only_when_it_needs_every_trick(hands, moves, lead):
    assert str(choice("standard", position(*hands, moves=moves))) == lead


def test_standard_draws_trumps_once_it_comes_to_need_every_trick_that_is_left():
    hands = ("2C AD QH AS", "3C 3D 2H 6C", "4C 4D 4S 7C", "KC 5D 5S 8C")
    now = position(*hands, moves="3 0 0 0 2C 3C 4C KC 5D AD 3D 4D")
    assert str(choice("standard", now)) == "QH"


@given(decisions())
def test_redealing_the_unseen_cards_changes_no_view_and_no_move(now):
    other = redealt(now, now.to_act, Random(1))
    assert other.view(now.to_act) == now.view(now.to_act)
    for level in LEVELS:
        assert choice(level, now) == choice(level, other)
        assert choice(level, now) in now.legal_moves()


@given(decisions())
def test_advice_ranks_every_legal_move_and_expert_takes_one_of_the_best(now):
    advice = advise(now.view(now.to_act), seed=1)
    assert sorted(each.move for each in advice) == now.legal_moves()
    assert [each.points for each in advice] == sorted((a.points for a in advice), reverse=True)
    assert all(0 <= each.chance <= 1 for each in advice)
    taken = {each.move: each for each in advice}[choice("expert", now)]
    assert advice[0].points - taken.points <= 6 * taken.noise  # its own search is shorter


def test_advice_is_exact_when_the_outcome_is_certain():
    advice = advise(position("AH", "2C", "3C", "4C").view(0), seed=1)
    assert [(each.move, each.points, each.chance) for each in advice] == [(1, 11, 1), (0, 1, 0)]


@given(decisions())
def test_standard_bids_what_the_helper_shows(now):
    view = now.view(now.to_act)
    if now.phase is Phase.BIDDING:
        assert choice("standard", now) == estimate_bid(view).bid
    else:
        with pytest.raises(ValueError, match="turn to bid"):
            estimate_bid(view)


def test_easy_mostly_plays_its_highest_card_whatever_it_bid():
    now = position("KC 9D 4S 2C", "3C 3D 3S 4C", "5C 5D 5S 6C", "7C 7D 7S 8C", moves="0 0 0 0")
    kings = sum(str(choice("easy", now, seed)) == "KC" for seed in range(400))
    assert kings / 400 == pytest.approx(0.75 + 0.25 / 4, abs=0.06)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "size"), [(4, 13), (3, 17)])
@pytest.mark.parametrize("level", LEVELS)
def test_bots_play_hands_larger_than_the_site_deals(level, players, size):
    deck = Random(1).sample(DECK, 52)
    hands = [deck[seat * size : (seat + 1) * size] for seat in range(players)]
    now = Round.from_deal(hands, None, 0, Options(players=players))
    while now.to_act is not None:
        now = now.after(choice(level, now))
    assert sum(now.taken) == size


def test_there_is_advice_when_no_card_is_left_unseen():
    now = Round.from_deal([DECK[seat::4] for seat in range(4)], None, 0, Options())
    while sum(map(len, now.hands)) > 1:
        now = now.after(choice("standard", now))
    [advice] = advise(now.view(now.to_act), seed=1)
    assert advice.points == now.after(advice.move).scores()[now.to_act]


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_refuses_to_move_out_of_turn(level):
    with pytest.raises(ValueError, match="turn"):
        make_bot(level).choose(position("2C", "3C", "4C").view(1))


@pytest.mark.slow
def test_after_warming_up_no_move_needs_the_compiler():
    code = """
from numba.core import event
from game.engine import *
warm_up()
with event.install_recorder("numba:compiler_lock") as compiling:
    earlier = []
    for level in LEVELS:
        now = deal(Options(players=7, hook=False, scoring="rikiki", trump="rotating"), 4, 0)
        while now.to_act is not None:
            now = now.after(make_bot(level, earlier=earlier).choose(now.view(now.to_act)))
        earlier.append(now)
print(len(compiling.buffer))
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT) == b"0\n"


def test_computers_play_until_a_person_is_to_act():
    opening, bot = position("9C 2D", "5C 3D", "TC 4D", "AH 2H"), make_bot("standard")
    turns = list(play_bots(opening, [bot, bot, None, bot]))
    assert [(turn.seat, turn.move) for turn in turns] == list(turns[-1].position.history)
    assert (len(turns), turns[-1].position.to_act) == (2, 2)
    assert list(play_bots(turns[-1].position, [bot, bot, None, bot])) == []
