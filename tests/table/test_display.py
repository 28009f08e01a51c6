import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine import Card, Options, Round, parse_cards
from game.shared.short_names import SHORT_NAME, short_names
from game.table.display import Table


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Grandma", "Grandpa", "Mary Jane Watson"], ["Grandma", "Grandpa", "Mary"]),
        (["Christopher Montgomery", "Christopher Montgomery 2"], ["Chri…mery", "Christo…2"]),
        (["Mary Jane Watson", "Mary Poppins", "Mary"], ["Mary Jan…", "Mary Pop…", "Mary"]),
        (["Grandmother", "Grandmothers"], ["Gran…ther", "Gran…hers"]),
        (["山田太郎左衛門", "山田太郎右衛門"], ["山田太…1", "山田太…2"]),
    ],
)
def test_short_names_keep_what_tells_them_apart(names, short):
    assert short_names(names) == short


WORDS = st.lists(st.sampled_from(["Ann", "Anna", "Christopher", "M", "2"]), min_size=1, max_size=4)


@given(st.lists(WORDS.map(" ".join), min_size=2, max_size=12, unique=True))
def test_short_names_fit_and_differ(names):
    short = short_names(names)
    assert len(set(short)) == len(names)
    assert max(map(len, short)) <= SHORT_NAME


def table_after(*moves):
    """Three players, with spades for trump. Seat 0 deals, and holds nothing of worth."""
    hands = map(parse_cards, ["2C 3D", "AH 4S", "KH 9H"])
    position = Round.from_deal(hands, Card.parse("2S"), 0, Options(players=3))
    for move in moves:
        position = position.after(Card.parse(move) if isinstance(move, str) else move)
    return Table([position.view(0)], 0, ["You", "Ash", "Birch"], [0, 0, 0])


def test_the_bid_helper_names_the_hook_when_that_changes_its_bid():
    hooked, free = table_after(1, 1), table_after(1, 0)
    assert (hooked.estimate.bid, free.estimate.bid) == (1, 0)
    assert hooked.estimate_reason.startswith("A bid of 0 would suit it, but for the hook.")
    assert not free.estimate_reason


def test_seats_show_their_cards_and_who_is_winning():
    chairs = table_after(1, 0, 0, "AH", "9H").chairs
    assert [len(chair.held) for chair in chairs] == [2, 1, 1]
    assert [chair.is_winning for chair in chairs] == [False, True, False]
    over = table_after(1, 0, 0, "AH", "9H", "2C", "4S", "KH", "3D").chairs[1]
    assert over.plate.tally == ("2 of 1", "missed", ("won", "extra"))
