import pytest

from game.engine import IllegalMoveError, Options
from game.engine.rules.results import running_totals
from game.engine.rules.scorekeeper import Cell, ScoreKeeper


def loaded(*entries, **options):
    keeper = ScoreKeeper(Options(players=3, largest_hand=3, **options), seating=(0, 1, 2))
    for entry in entries:
        keeper = keeper.enter(keeper.next_cell(keeper.current), entry)
    return keeper


def totals(keeper):
    return running_totals(keeper.options, keeper.results)[1:]


def test_a_bid_of_zero_is_a_bid():
    keeper = loaded(0)
    assert keeper.line(0).bids == (None, 0, None)
    assert keeper.next_cell(0) == Cell(0, "bids", 2)


def test_correcting_an_early_round_corrects_later_totals():
    keeper = loaded(1, 1, 0, 1, 1, 1, 0, 0, 0, 2, 0, 0)
    assert totals(keeper) == [(1, 11, 11), (11, 21, 13)]
    assert totals(keeper.enter(Cell(0, "bids", 1), 3)) == [(1, 1, 11), (11, 11, 13)]


def test_the_deal_follows_the_seating_and_past_dealers_stay():
    keeper = loaded(1, 1, 0, 1, 1, 1).move_seat(2, -1)
    assert [keeper.line(index).dealer for index in range(4)] == [0, 2, 1, 0]
    assert keeper.order(1) == (1, 0, 2)
    assert [keeper.give_deal(1).line(index).dealer for index in range(3)] == [0, 1, 0]


@pytest.mark.parametrize(("sequence", "most"), [("down", 3), ("up", 1), ("up-down", 1)])
def test_the_first_hand_size_comes_from_the_sequence(sequence, most):
    with pytest.raises(IllegalMoveError, match=f"0 to {most}"):
        loaded(most + 1, sequence=sequence)


def test_the_hook_binds_the_dealer_and_is_noticed_after_a_correction():
    with pytest.raises(IllegalMoveError, match="can’t bid 1"):
        loaded(1, 1, 1)
    assert loaded(1, 1, 1, hook=False).line(0).bids == (1, 1, 1)
    assert not loaded(1, 1, 0).breaks_hook(0)
    assert loaded(1, 1, 0).enter(Cell(0, "bids", 1), 2).breaks_hook(0)


def test_a_round_stays_open_until_its_tricks_add_up():
    keeper = loaded(1, 1, 0, 1, 1, 0)
    assert (keeper.miscount(0), keeper.current) == (-1, 0)
    assert keeper.enter(Cell(0, "tricks", 0), 1).current == 1
    with pytest.raises(IllegalMoveError, match="not on the sheet"):
        keeper.enter(Cell(1, "bids", 0), 1)
