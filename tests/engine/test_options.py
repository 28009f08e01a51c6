"""House rules as values: what can be set, what is refused, and how it is stored and written."""

import json
import pickle
from dataclasses import asdict, replace
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine import Options, OptionsError, Scoring, Suit, deal, format_hands, parse_hands
from game.engine.rules.results import running_totals
from game.engine.rules.scorekeeper import ScoreKeeper

from .positions import random_options

DOWN_AND_UP = (*range(10, 0, -1), *range(2, 11))


@pytest.mark.parametrize(
    ("options", "sizes"),
    [
        (Options(hands=(8, 7, 6, 6, 7, 8)), (8, 7, 6, 6, 7, 8)),
        (Options(3, sequence="down-ones-up", largest_hand=3), (3, 2, 1, 1, 1, 2, 3)),
        (Options(sequence="romanian"), tuple(map(int, "111123456788887654321111"))),
        (Options(3, sequence="romanian", largest_hand=3), (1, 1, 1, 2, 3, 3, 3, 2, 1, 1, 1)),
        (Options(3, sequence="romanian", largest_hand=1), (1, 1, 1)),
        (Options(2, real_cards=True), DOWN_AND_UP),
        (Options(12, real_cards=True, sequence="down"), (4, 3, 2, 1)),
        (Options(12, real_cards=True, hands=(13, 8)), (13, 8)),
    ],
)
def test_hand_sizes(options, sizes):
    assert options.hand_sizes == sizes


@pytest.mark.parametrize(
    ("rules", "field", "cause"),
    [
        ({"players": 7, "hands": (8,)}, "hands", "Seven players can be dealt at most 7 cards"),
        ({"players": 3, "hands": (14,)}, "hands", "from 1 to 13 cards, not 14"),
        ({"hands": (0,)}, "hands", "not 0"),
        ({"hands": (True,)}, "hands", "not True"),
        ({"hands": ()}, "hands", "at least one deal"),
        ({"hands": "876"}, "hands", "must be a tuple"),
        ({"hands": (1,) * 41}, "hands", "at most 40 deals, not 41"),
        ({"hands": (3,), "sequence": "up"}, "hands", "replace the sequence"),
        ({"hands": (3,), "largest_hand": 2}, "hands", "replace the sequence"),
        ({"players": 7, "sequence": "romanian"}, "sequence", "at most six players"),
        ({"players": 2}, "players", "A table seats three to seven players"),
        ({"players": 13, "real_cards": True}, "players", "two to twelve players"),
        ({"bidding": "simultaneous", "hook": True}, "hook", "Simultaneous bids have no hook"),
        ({"bidding": "simultaneous", "hook_from": 2}, "hook_from", "have no hook"),
        ({"hook": False, "hook_from": 2}, "hook_from", "The hook is off"),
        ({"hook_from": 0}, "hook_from", "hook_from must be"),
        ({"rotation": ("hearts",)}, "rotation", "only when trump rotates"),
        ({"trump": "rotating", "rotation": ()}, "rotation", "from 1 to 40"),
        ({"trump": "rotating", "rotation": ("stars",)}, "rotation", "not 'stars'"),
        ({"must_trump": 1}, "must_trump", "must_trump must be"),
        ({"scoring": {"bonus": 101}}, "bonus", "from 0 to 100"),
        ({"scoring": {"bonus": None}}, "bonus", "from 0 to 100"),
        ({"scoring": {"penalty": -1}}, "penalty", "from 0 to 100"),
        ({"scoring": {"miss_squared": 2}}, "miss_squared", "True or False"),
        ({"scoring": {"bid_squared": True, "per_trick_made": 1}}, "bid_squared", "not both"),
    ],
)
def test_what_cannot_work_is_refused_with_its_cause(rules, field, cause):
    with pytest.raises(OptionsError, match=cause) as refusal:
        Options(**rules)
    assert pickle.loads(pickle.dumps(refusal.value)).field == field


def test_the_hook_is_on_unless_bids_are_simultaneous():
    assert (Options().hook, Options(bidding="simultaneous").hook) == (True, False)
    assert Options() == Options(hook=True)


def test_equal_rules_are_equal_however_they_were_spelled():
    assert Options(scoring=Scoring(bonus=10, per_trick_made=1)) == Options(scoring="exact")
    usual_order = ["spades", "hearts", "diamonds", "clubs", "none"]
    assert Options(trump="rotating", rotation=usual_order) == Options(trump="rotating")


@pytest.mark.parametrize("seed", range(5))
def test_stored_options_open_the_same(seed):
    random = Random(seed)
    for options in (random_options(random) for _ in range(100)):
        assert options.hand_sizes
        stored = json.loads(json.dumps(asdict(options)))
        assert json.loads(msgspec.json.encode(options)) == stored
        assert {msgspec.convert(stored, Options), Options(**stored), replace(options)} == {options}


def test_options_stored_in_format_1_keep_their_meaning():
    stored = {
        "players": 6,
        "hook": False,
        "scoring": "rikiki",
        "sequence": "up",
        "trump": "rotating",
        "largest_hand": 10,
    }
    options = msgspec.convert(stored, Options)
    assert options.hand_sizes == (1, 2, 3, 4, 5, 6, 7, 8)
    assert [options.trump_suit(index) for index in (0, 4)] == [Suit.SPADES, None]
    assert (options.score(2, 2), options.has_hook(5), options.has_forehead(1)) == (14, False, False)


def trumps_of(**rules):
    options = Options(**rules)
    rounds = [deal(options, index, 0) for index in range(len(options.hand_sizes))]
    return ["turned" if now.turned else now.trump for now in rounds]


def test_trump_rules():
    assert trumps_of(hands=(13, 12)) == [None, "turned"]
    assert trumps_of(hands=(13, 12), trump="clubs") == [Suit.CLUBS, Suit.CLUBS]
    assert trumps_of(hands=(3, 2, 3), no_trump_in_largest=True) == [None, "turned", None]
    assert trumps_of(hands=(3, 2), trump="hearts", no_trump_in_largest=True) == [None, Suit.HEARTS]
    own_order = trumps_of(hands=(1, 1, 1), trump="rotating", rotation=("clubs", "none"))
    assert own_order == [Suit.CLUBS, None, Suit.CLUBS]


@pytest.mark.parametrize(
    ("scoring", "made", "missed"),
    [
        ("standard", "10 + 1 a trick", "1 a trick"),
        ("exact", "10 + 1 a trick", "nothing"),
        ("rikiki", "10 + 2 a trick", "lose 2 for each trick over or under"),
        ("squared", "10 + the bid squared", "lose the square of the tricks over or under"),
        (
            Scoring(zero_bonus=5, zero_adds_hand_size=True, per_trick_missed=1, flat_penalty=5),
            "10, or 5 + the hand size for a bid of zero",
            "lose 5, but score 1 a trick",
        ),
    ],
)
def test_a_scoring_in_words(scoring, made, missed):
    scheme = Options(scoring=scoring).scheme
    assert (scheme.when_made, scheme.when_missed) == (made, missed)


def test_a_score_that_depends_on_the_hand_size_is_never_guessed():
    with pytest.raises(ValueError, match="hand_size"):
        Scoring(zero_adds_hand_size=True).score(0, 0)


def test_a_score_card_follows_house_rules_at_a_table_that_cannot_be_dealt_to():
    scoring = Scoring(zero_bonus=5, zero_adds_hand_size=True)
    options = Options(2, real_cards=True, hands=(1, 13), hook_from=2, scoring=scoring)
    keeper = ScoreKeeper(options, seating=(0, 1))
    for entry in (1, 0, 1, 0, 0):
        keeper = keeper.enter(keeper.next_cell(keeper.current), entry)
    assert keeper.barred_bid(keeper.next_cell(1)) == 13
    for entry in (12, 0, 13):
        keeper = keeper.enter(keeper.next_cell(keeper.current), entry)
    assert running_totals(options, keeper.results)[1:] == [(6, 10), (24, 10)]
    with pytest.raises(ValueError, match="real cards"):
        deal(options, 0, 0)


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("8 7 6 6 7 8", (8, 7, 6, 6, 7, 8)),
        (" 8,7 ,\n6. ", (8, 7, 6)),
        ("8-7-6-6-7-8", (8, 7, 6, 6, 7, 8)),
        ("10-1-10", DOWN_AND_UP),
        ("10 – 1 — 10", DOWN_AND_UP),
        ("10−1‑10", DOWN_AND_UP),
        ("１０－１－１０", DOWN_AND_UP),
        ("\u200f١٠-١-١٠", DOWN_AND_UP),
        ("10 down to 1 and back up to 10", DOWN_AND_UP),
        ("10 TO 1", DOWN_AND_UP[:10]),
        ("3to1, then 1…3", (3, 2, 1, 1, 2, 3)),
        ("३、२", (3, 2)),
    ],
)
def test_deals_are_read_as_people_type_them(text, hands):
    assert parse_hands(text) == hands


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "at least one deal"),
        ("ten", "“ten” isn’t a number"),
        ("4x1", "“x” isn’t a number"),
        ("10-", "a number at each end"),
        ("-3", "a number at each end"),
        ("0-5", "not 0"),
        ("1-99999999999", "not 99999999999"),
        ("13-1-13-1-13", "at most 40 deals, not 49"),
        ("1 " * 201, "at most 400 characters"),
    ],
)
def test_deals_that_cannot_be_read_say_why(text, cause):
    with pytest.raises(OptionsError, match=cause):
        parse_hands(text)


@pytest.mark.parametrize(
    "text", ["10-1-10", "8-6, 6-8", "12-9-12", "1, 1, 1, 1-8, 8, 8, 8-1, 1, 1, 1", "2, 1, 2", "7"]
)
def test_deals_are_written_compactly(text):
    assert format_hands(parse_hands(text)) == text


@given(st.lists(st.integers(1, 4) | st.integers(1, 13), min_size=1, max_size=40))
def test_written_deals_read_back(hands):
    assert parse_hands(format_hands(hands)) == tuple(hands)


@given(st.text())
def test_any_text_gives_deals_or_a_cause(text):
    try:
        hands = parse_hands(text)
    except OptionsError:
        return
    assert Options(hands=hands).hand_sizes == hands
