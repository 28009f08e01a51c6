import doctest
import os
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given

from game.engine import DECK, Card, Options, Phase, Round, Suit, deal, errors, parse_move
from game.engine.bots.compiled.state import apply_move, encode, initial_state
from game.engine.rules.laws import NONE
from game.engine.rules.scoring import places
from support.openspiel import ACTIONS, openspiel_state
from support.server import ROOT

from .positions import is_blind, position, random_rounds

HANDS = ("9C 2D", "TC 3S", "AS KS", "2H AD")


@pytest.mark.slow
@pytest.mark.parametrize("players", range(3, 8))
def test_openspiel_agrees_move_by_move(players):
    options, random = Options(players=players), Random(players)
    for number in range(2000):
        now = deal(options, number % len(options.hand_sizes), random.randrange(players), random)
        referee = openspiel_state(now)
        while now.to_act is not None:
            moves = now.legal_moves()
            assert now.to_act == referee.current_player()
            assert sorted(ACTIONS[move] for move in moves) == referee.legal_actions()
            move = random.choice(moves)
            now = now.after(move)
            referee.apply_action(ACTIONS[move])
        assert referee.is_terminal()
        assert now.scores() == referee.returns()


@given(random_rounds())
def test_invariants_hold_under_any_options(positions):
    first, last = positions[0], positions[-1]
    dealt = sorted(card for hand in first.hands for card in hand)
    for now in positions[:-1]:
        played = [move for _, move in now.history if isinstance(move, Card)]
        assert sorted([*played, *(card for hand in now.hands for card in hand)]) == dealt
        legal = now.legal_moves()
        assert legal == sorted(legal) != []
        assert now.view(now.to_act).legal_moves() == ([] if is_blind(now) else legal)
        for move in {*range(-1, 15), *DECK[::7], *now.hands[now.to_act]} - set(legal):
            with pytest.raises(errors.IllegalMoveError):
                now.after(move)
    assert first.turned not in dealt
    assert (last.phase, last.legal_moves(), sum(last.taken)) == (Phase.OVER, [], first.hand_size)
    is_hooked = first.options.hook and first.hand_size >= first.options.hook_from
    assert not (is_hooked and last.total_bid == first.hand_size)


@given(random_rounds())
def test_the_compiled_table_follows_the_round(positions):
    state = initial_state(positions[0].view(positions[0].to_act))
    for now, (seat, move) in zip(positions, positions[-1].history, strict=False):
        assert state["to_act"] == seat
        assert state["led"] == (NONE if now.led_suit is None else now.led_suit)
        apply_move(state, encode(move))
    assert tuple(state["taken"][: state["players"]]) == positions[-1].taken


@pytest.mark.parametrize(
    ("options", "sizes"),
    [
        (Options(), (*range(10, 0, -1), *range(2, 11))),
        (Options(players=6, sequence="down"), (8, 7, 6, 5, 4, 3, 2, 1)),
        (Options(players=7, sequence="up", largest_hand=9), (1, 2, 3, 4, 5, 6, 7)),
        (Options(sequence="up-down", largest_hand=3), (1, 2, 3, 2, 1)),
        (Options(largest_hand=1), (1,)),
    ],
)
def test_hand_sizes(options, sizes):
    assert options.hand_sizes == sizes


@pytest.mark.parametrize(
    ("scoring", "points"),
    [
        ("standard", [12, 3, 1, 10, 0]),
        ("exact", [12, 0, 0, 10, 0]),
        ("romanian", [7, -1, -1, 5, -3]),
        ("rikiki", [14, -2, -2, 10, -6]),
        ("podrida", [16, -3, -3, 10, -9]),
    ],
)
def test_scoring(scoring, points):
    results = [(2, 2), (2, 3), (2, 1), (0, 0), (3, 0)]
    assert [Options(scoring=scoring).score(*result) for result in results] == points


@pytest.mark.parametrize(
    "bad", [{"players": 2}, {"players": 4.0}, {"hook": 1}, {"scoring": "x"}, {"largest_hand": 0}]
)
def test_a_bad_option_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        Options(**bad)


def test_trump_rules():
    rotating = [deal(Options(trump="rotating"), index, 0) for index in range(6)]
    suits = [Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS, None, Suit.SPADES]
    assert [(now.trump, now.turned) for now in rotating] == [(suit, None) for suit in suits]
    assert [now.dealer for now in rotating] == [0, 1, 2, 3, 0, 1]
    assert deal(Options(trump="spades"), 4, 0).trump is Suit.SPADES


@pytest.mark.parametrize(("turned", "winner"), [("5H", 3), ("5D", 1), (None, 1)])
def test_a_ten_beats_a_nine_and_a_trump_beats_both(turned, winner):
    assert position(*HANDS, turned=turned, moves="0 0 0 0 9C TC AS 2H").to_act == winner


@pytest.mark.parametrize(
    ("moves", "hook", "bids"),
    [
        ("1 0 0", True, [0, 2]),
        ("1 1 0", True, [1, 2]),
        ("1 1 1", True, [0, 1, 2]),
        ("1 0 0", False, [0, 1, 2]),
    ],
)
def test_the_hook(moves, hook, bids):
    assert position(*HANDS, moves=moves, hook=hook).legal_moves() == bids


@pytest.mark.parametrize(
    ("moves", "move", "error", "why"),
    [
        ("", "3", errors.BidOutOfRangeError, "0 to 2"),
        ("", "9C", errors.WrongPhaseError, "make a bid"),
        ("1 0 0", "1", errors.HookedBidError, "add up to 2"),
        ("0 0 0 0", "1", errors.WrongPhaseError, "play a card"),
        ("0 0 0 0", "AS", errors.CardNotHeldError, "not in your hand"),
        ("0 0 0 0 9C", "3S", errors.MustFollowSuitError, "follow clubs"),
    ],
)
def test_an_illegal_move_says_why(moves, move, error, why):
    with pytest.raises(error, match=why):
        position(*HANDS, moves=moves).after(parse_move(move))


@pytest.mark.parametrize(
    ("hands", "why"),
    [(("2C", "2C", "3C"), "twice"), (("2C", "5H", "3C"), "twice"), (("2C", "3C 4C", "5C"), "same")],
)
def test_an_impossible_deal_is_refused(hands, why):
    with pytest.raises(ValueError, match=why):
        position(*hands)


def test_a_round_with_no_stock_is_played_without_trump():
    now = Round.from_deal([DECK[seat::4] for seat in range(4)], None, 0, Options())
    while now.to_act is not None:
        now = now.after(now.legal_moves()[0])
    assert (now.trump, sum(now.taken)) == (None, 13)


def test_cards_are_read_as_people_type_them():
    assert [Card.parse(str(card)) for card in DECK] == list(DECK)
    assert str(Card.parse(" 10h ")) == "TH"
    with pytest.raises(ValueError, match="not a card"):
        Card.parse("1H")


def test_tied_players_share_a_place():
    assert places([30, 41, 41, -2]) == (3, 1, 1, 4)


def test_the_engine_imports_no_django():
    code = "import sys, game.engine; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    ours = {name.split(".")[1] for name in modules if name.startswith("game.")}
    assert ours == {"engine"}
    assert not {"django", "benchmarks", "training"} & set(modules)


def test_the_rules_need_only_the_standard_library():
    code = """
from game.engine import Card, Options, Round, deal, finish_round, make_bot
from game.engine.coach import grading
from game.engine.rules import scorekeeper
print(sum(finish_round(deal(Options(), 0, 0), [make_bot("easy")] * 4).taken))
"""
    # -S leaves every installed package off the path.
    assert subprocess.check_output([sys.executable, "-S", "-c", code], cwd=ROOT) == b"10\n"


def test_commands_do_not_load_the_compiler(tmp_path):
    for command in ("help", "check"):
        imports = subprocess.run(
            [sys.executable, "-X", "importtime", "manage.py", command],
            cwd=ROOT,
            env=os.environ | {"OHHELL_DATA": str(tmp_path)},
            capture_output=True,
            text=True,
            check=True,
        ).stderr.split()
        assert "game.engine" in imports
        assert not {"numba", "numpy"} & set(imports)


def test_the_documented_examples_run():
    failed, tried = doctest.testfile(str(ROOT / "docs/engine.md"), module_relative=False)
    assert tried > 0
    assert failed == 0
