"""The reason that describes each card which cannot be played."""

import pytest

from game.engine import Card, Options, Round, parse_cards, parse_move
from game.table.display import Table


@pytest.mark.parametrize(
    ("moves", "must_trump", "reason"),
    [
        ("", False, "Cards are played once everyone has bid."),
        ("0 0", False, "Bid first. Cards are played once everyone has bid."),
        ("0 0 0", False, "It isn’t your turn. Waiting for Ash."),
        ("0 0 0 KC", False, "It isn’t your turn. Waiting for Birch."),
        ("0 0 0 KC 8C", True, "Clubs were led and you hold that suit, so you must follow it."),
        ("0 0 0 4H 2H", True, "You have no hearts, so at this table you must play a trump."),
    ],
)
def test_the_reason_fits_the_position(moves, must_trump, reason):
    hands, options = ("AS 5C", "KC 4H", "8C 2H"), Options(players=3, must_trump=must_trump)
    position = Round.from_deal(map(parse_cards, hands), Card.parse("2S"), 0, options)
    for move in moves.split():
        position = position.after(parse_move(move))
    table = Table([position.view(0)], 0, ["You", "Ash", "Birch"], [0, 0, 0])
    assert not all(card.allowed for card in table.hand)
    assert table.why_not == reason
