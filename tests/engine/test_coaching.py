import pytest
from hypothesis import given

from game.coach.reasons import reason_for, sure_tricks
from game.engine import Advice, Card, make_bot, parse_move
from game.engine.coach.grading import Grade, GradedChoice, score_in_seat

from .positions import position, random_rounds


@pytest.mark.parametrize(
    ("points", "noise", "grade"),
    [
        (8.0, 0.0, Grade.BEST),
        (7.8, 0.0, Grade.GOOD),
        (7.0, 0.1, Grade.SLIP),
        (5.0, 0.2, Grade.MISTAKE),
        (5.0, 1.2, Grade.GOOD),
    ],
)
def test_only_a_gap_beyond_the_noise_is_marked_down(points, noise, grade):
    advice = (Advice(1, 8.0, 0.7, 0.0), Advice(2, points, 0.4, noise))
    assert GradedChoice(0, 2, advice).grade is grade


@pytest.mark.parametrize(
    ("hand", "bid", "move", "reason"),
    [
        ("AH KC 2C", 1, "2C", "Your trump ace is already your one trick, so let this one go."),
        ("QH KC 2C", 1, "2C", "It lets this trick go and keeps your king of clubs for later."),
        ("QH KC 2C", 1, "KC", "You need one more trick, and it is sure to take this one."),
        ("QH 8C 2C", 0, "8C", "You want no more tricks, and it goes safely under the 10 of clubs."),
        ("QH KC JC", 0, "KC", "Every card you may play beats the 10 of clubs."),
    ],
)
def test_reasons(hand, bid, move, reason):
    now = position("9C 2D 2S", "5C 3D 3S", "TC 4D 4S", hand, moves=f"1 0 0 {bid} 9C 5C TC")
    assert reason_for(now.view(3), Advice(parse_move(move), 5, 0.5, 0)) == reason


@pytest.mark.parametrize(
    ("hands", "moves", "move", "claim"),
    [
        (("AS", "2C", "3C"), "", "1", "beaten by 12 unseen cards"),
        (("2C", "AS", "3C"), "0", "0", "only if spades are led"),
        (("KC AC", "2C 3C", "4C 5C"), "2 0 1", "KC", "no unseen club is higher"),
    ],
)
def test_reasons_count_only_what_applies(hands, moves, move, claim):
    now = position(*hands, moves=moves)
    assert claim in reason_for(now.view(now.to_act), Advice(parse_move(move), 5, 0.5, 0))


@given(random_rounds().filter(lambda positions: not positions[0].is_forehead))
def test_what_a_reason_promises_comes_true(positions):
    last, players = positions[-1], positions[0].options.players
    winning_cards = {dict(trick.plays)[trick.winner] for trick in last.tricks}
    for now, (seat, move) in zip(positions, last.history, strict=False):
        view = now.view(seat)
        reason = reason_for(view, Advice(move, 5, 0.5, 0))
        assert reason.endswith(".")
        if "sure to take" in reason or "no card can beat" in reason:
            assert move in winning_cards
        if any(claim in reason for claim in ("safely under", "this trick go", "this one go")):
            assert move not in winning_cards
        if not isinstance(move, Card) or len(now.history) % players == 0:
            assert set(sure_tricks(view)) <= winning_cards


def test_expert_replays_a_seat_on_the_same_deal():
    hands = ("AH", "2C", "3C", "4C")
    real = position(*hands, moves="0 0 0 0 AH 2C 3C 4C")
    bots = make_bot("expert", 1), make_bot("standard", 1)
    assert (real.scores()[0], score_in_seat(real, position(*hands), 0, *bots)) == (1, 11)
