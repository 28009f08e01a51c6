from itertools import combinations, permutations
from random import Random

import numpy as np
import pytest
from hypothesis import given

from benchmarks.sampler import PlainSampler
from game.engine import (
    DECK,
    Card,
    Options,
    Round,
    advise,
    deal,
    make_bot,
)
from game.engine.cards import mask_of
from game.engine.search import network
from game.engine.search.compiled import blank
from game.engine.search.evidence import evidence_in, fit_hand, fit_table
from game.engine.search.inference import Imagination
from game.engine.search.memory import impression_from
from game.engine.search.race import Effort
from game.engine.search.table import payoffs_of

from .positions import decisions, position, voids


def evidence(view):
    rivals, mind = network.load_weights()[1], blank(network.RIVALS.mind)
    network.attune(rivals, mind, payoffs_of(view.options.scheme))
    return evidence_in(view, rivals, mind, Effort().slack)


def played_by(level, now, tricks):
    while len(now.tricks) < tricks:
        now = now.after(make_bot(level, seed=1).choose(now.view(now.to_act)))
    return now


def imagined(view, deals):
    return Imagination(evidence(view), 7, np.random.default_rng(1)).first(deals)


def imagined_hands(view, deals=200):
    return imagined(view, deals)[0]


@given(decisions())
def test_imagined_deals_fit_what_was_seen(now):
    view = now.view(now.to_act)
    played = [move for _, move in view.history if isinstance(move, Card)]
    seen = mask_of({*view.hand, *played, view.turned} - {None})
    for hands in imagined_hands(view, deals=20).tolist():
        assert sum(hands) == mask_of(DECK) - seen
        for seat, real in enumerate(now.hands):
            assert hands[seat].bit_count() == (0 if seat == view.seat else len(real))
        for seat, suit in voids(now):
            assert not hands[seat] & mask_of(card for card in DECK if card.suit == suit)


def test_no_imagined_deal_gives_a_club_to_a_player_who_failed_to_follow_clubs():
    now = position("AC 2D 3D", "4D 5D 6D", "2C 7D 8D", "3C 9D TD", moves="1 0 0 0 AC 4D 2C 3C")
    clubs = imagined_hands(now.view(0)) & mask_of(DECK[:13])
    assert not clubs[:, 1].any()
    assert clubs[:, 2].any()


def test_a_bid_makes_trumps_likelier_but_never_certain():
    hearts = mask_of(card for card in DECK if card.suit == Card.parse("5H").suit)
    hands = imagined_hands(position("2C", "KH", "3C", "2D", moves="0 1").view(2), deals=1000)
    passed, bid = (hands[:, :2] & hearts != 0).mean(axis=0)
    assert 0 < passed < 0.1
    assert 0.6 < bid < 1


def test_deals_are_imagined_as_often_as_they_explain_the_moves():
    view = position("2C", "KH", "3C", "2D", moves="1 0").view(2)
    seen, unseen = evidence(view), [c for c in DECK if c not in (view.turned, *view.hand)]
    exact, fits = np.zeros((2, 52)), np.ones((2, network.STYLE_COUNT))
    for cards in permutations(unseen, 2):
        for seat, card in enumerate(cards):
            fit_hand(seen, seat, mask_of([card]), fits[seat])
        exact[(0, 1), [card.index for card in cards]] += fit_table(fits, np.empty(fits.shape[1]))
    held = imagined_hands(view, deals=40_000)[:, :2, None] >> np.arange(52) & 1
    assert held.mean(axis=0) == pytest.approx(exact / exact[0].sum(), abs=0.007)


def test_hunches_do_not_bias_the_deals_late_in_a_round():
    deck = Random(4).sample(DECK, 52)
    opening = Round.from_deal([deck[seat:48:3] for seat in range(3)], deck[48], 0, Options(3))
    now = played_by("standard", opening, tricks=13)
    view, rivals = now.view(now.to_act), [seat for seat in range(3) if seat != now.to_act]
    seen, unseen = evidence(view), {*now.hands[rivals[0]], *now.hands[rivals[1]], *deck[49:]}
    exact, fits = np.zeros((3, 52)), np.ones((3, network.STYLE_COUNT))
    for first in combinations(unseen, 3):
        for second in combinations(unseen - set(first), 3):
            hands = list(zip(rivals, (first, second), strict=True))
            if not {(seat, card.suit) for seat, hand in hands for card in hand} & voids(now):
                for seat, hand in hands:
                    fit_hand(seen, seat, mask_of(hand), fits[seat])
                for seat, hand in hands:
                    exact[seat, [c.index for c in hand]] += fit_table(fits, np.empty(fits.shape[1]))
    held = imagined_hands(view, deals=40_000)[:, :3, None] >> np.arange(52) & 1
    assert held.mean(axis=0) == pytest.approx(3 * exact / exact[rivals[0]].sum(), abs=0.02)


@pytest.mark.parametrize(
    ("level", "style"), [("easy", network.EASY), ("standard", network.STANDARD)]
)
def test_a_rivals_style_shows_within_a_round(level, style):
    guesses = []
    for seed in range(10):
        now = deal(Options(), 0, 3, Random(seed))
        now = played_by(level, now, tricks=7)
        guesses += np.delete(imagined(now.view(now.to_act), 50)[1], now.to_act, axis=1).tolist()
    assert np.mean(np.equal(guesses, style)) > 0.6


def styles_expected_of(bots):
    """Those imagined for seats 1 to 3 before any move, after three rounds among `bots`."""
    earlier = []
    for index in range(3):
        now = deal(Options(), index, 0, Random(index))
        while now.to_act is not None:
            now = now.after(bots[now.to_act].choose(now.view(now.to_act)))
        earlier.append(now)
    view = deal(Options(), 3, 0, Random(3)).view(0)
    seen = evidence(view)
    impression = impression_from(earlier, view, seen.rivals, seen.mind, seen.slack)
    imagination = Imagination(seen._replace(impression=impression), 7, np.random.default_rng(1))
    return imagination.first(1000)[1][:, 1:]


def test_each_seats_style_is_remembered_from_earlier_rounds_but_never_for_certain():
    styles = styles_expected_of([make_bot(level, 1) for level in ("standard", "easy") * 2])
    right = (styles == [network.EASY, network.STANDARD, network.EASY]).mean(axis=0)
    assert ((right > 0.7) & (right < 1)).all()


def test_players_who_fit_no_copy_are_taken_for_strangers():
    styles = styles_expected_of([PlainSampler(seed=1, deals=6)] * 4)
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
