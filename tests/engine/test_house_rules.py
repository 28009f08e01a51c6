"""House rules in play. The seeded tests play whole matches under random sets of rules."""

import json
from dataclasses import asdict
from itertools import permutations
from random import Random

import msgspec
import numpy as np
import pytest

from game.engine import (
    DECK,
    LEVELS,
    Card,
    Options,
    Phase,
    Round,
    Scoring,
    advise,
    deal,
    errors,
    estimate_bid,
    finish_round,
    make_bot,
    parse_cards,
    parse_move,
    play_bots,
)
from game.engine.bots.compiled.state import apply_move, state_of
from game.engine.bots.expert import features
from game.engine.bots.expert.deals import hands_of, slot_owners, uniform_deals
from game.engine.coach.grading import Grade, grade_choices, score_in_seat
from game.engine.rules.cards import mask_of
from game.engine.rules.results import Result, running_totals

from .positions import position, random_options, redealt, voids

SEEDS = range(40)
NAMED_FORMULAS = {
    "standard": lambda bid, took, miss: took if miss else 10 + bid,
    "exact": lambda bid, took, miss: 0 if miss else 10 + bid,
    "romanian": lambda bid, took, miss: -miss or 5 + bid,
    "rikiki": lambda bid, took, miss: -2 * miss or 10 + 2 * bid,
    "podrida": lambda bid, took, miss: -3 * miss or 10 + 3 * bid,
    "squared": lambda bid, took, miss: -miss * miss or 10 + bid * bid,
}


def formula(scoring, bid, took, size):
    miss = max(bid, took) - min(bid, took)
    if isinstance(scoring, str):
        return NAMED_FORMULAS[scoring](bid, took, miss)
    if miss:
        each = scoring.penalty + (miss if scoring.miss_squared else 0)
        return took * scoring.per_trick_missed - scoring.flat_penalty - miss * each
    points = scoring.bonus + bid * (bid if scoring.bid_squared else scoring.per_trick_made)
    if bid == 0 and scoring.zero_bonus is not None:
        points = scoring.zero_bonus
    return points + (size if bid == 0 and scoring.zero_adds_hand_size else 0)


def allowed_moves(now):
    """The laws, written apart from the engine's."""
    options, hand = now.options, now.hands[now.to_act]
    if None in now.bids:
        is_hooked = (
            options.hook and now.hand_size >= options.hook_from and now.bids.count(None) == 1
        )
        so_far = sum(filter(None, now.bids))
        bids = range(now.hand_size + 1)
        return [bid for bid in bids if not (is_hooked and so_far + bid == now.hand_size)]
    if not now.trick:
        return list(hand)
    following = [card for card in hand if card.suit == now.trick[0].card.suit]
    trumps = [card for card in hand if card.suit == now.trump and options.must_trump]
    return following or trumps or list(hand)


def random_match(seed):
    """The rules, and every position of each round."""
    random = Random(seed)
    options, rounds = random_options(random), []
    for index in range(len(options.hand_sizes)):
        positions = [deal(options, index, seed % options.players, random)]
        while moves := positions[-1].legal_moves():
            positions.append(positions[-1].after(random.choice(moves)))
        rounds.append(positions)
    return options, rounds


@pytest.mark.parametrize("seed", SEEDS)
def test_every_match_ends_legally_with_the_right_scores(seed):
    options, rounds = random_match(seed)
    totals = np.zeros(options.players, int)
    for size, (*positions, last) in zip(options.hand_sizes, rounds, strict=True):
        assert all(now.legal_moves() == allowed_moves(now) for now in positions)
        assert (last.phase, sum(last.taken)) == (Phase.OVER, size)
        results = zip(last.bids, last.taken, strict=True)
        assert last.scores() == [formula(options.scoring, *result, size) for result in results]
        totals += last.scores()
    results = [Result.of(positions[-1]) for positions in rounds]
    assert running_totals(options, results)[-1] == tuple(totals)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_view_changes_with_what_its_seat_cannot_see(seed):
    options, rounds = random_match(seed)
    random = Random(seed)
    for positions in rounds[:10]:
        for now in (random.choice(positions[: options.players]), random.choice(positions)):
            seat = random.randrange(options.players)
            other = redealt(now, seat, random)
            assert other.view(seat) == now.view(seat)
            assert other.sealed_view(seat, {}) == now.sealed_view(seat, {})
            assert other.public_view() == now.public_view()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stored_match_opens_the_same(seed):
    options, rounds = random_match(seed)
    opened = msgspec.convert(json.loads(json.dumps(asdict(options))), Options)
    for index, (first, *_, last) in enumerate(rounds):
        hands = [parse_cards(" ".join(map(str, hand))) for hand in first.hands]
        now = Round.from_deal(hands, first.turned, first.dealer, opened, index)
        for _, move in last.history:
            now = now.after(parse_move(str(move)))
        assert now == last


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_every_level_and_the_coach_play_any_rules(seed):
    random, earlier = Random(seed), []
    options = random_options(random)
    for index in sorted(
        {options.hand_sizes.index(each(options.hand_sizes)) for each in (min, max)}
    ):
        opening = deal(options, index, 0, random)
        levels = ["expert", *["standard", "easy"] * 3]
        bots = [make_bot(level, seed, earlier) for level in levels]
        positions = [opening, *(turn.position for turn in play_bots(opening, bots))]
        assert positions[-1].phase is Phase.OVER
        graded = next(grade_choices(positions, seat=1, earlier=earlier), None)
        assert graded is None or np.isfinite([each.points for each in graded.advice]).all()
        repeated = score_in_seat(positions[-1], opening, 1, bots[1], bots[2])
        assert repeated == positions[-1].scores()[1]
        earlier.append(positions[-1])


def choices(now):
    """Of each level, over several seeds."""
    view = now.view(now.to_act)
    return {str(make_bot(level, seed).choose(view)) for level in LEVELS for seed in range(12)}


def test_the_hook_starts_from_the_chosen_hand_size():
    assert position("2C", "3C", "4C", moves="0 0", hook_from=2).legal_moves() == [0, 1]
    assert position("2C 2D", "3C 3D", "4C 4D", moves="0 1", hook_from=2).legal_moves() == [0, 2]


@pytest.mark.parametrize("level", ["standard", "expert"])
def test_bots_bid_for_the_tables_own_scoring(level):
    def bid(scoring):
        view = position("TH", "2C", "3C", "4C", scoring=scoring).view(0)
        return make_bot(level, 1).choose(view)

    assert (bid(Scoring()), bid(Scoring(zero_bonus=100))) == (1, 0)


# Must trump


def test_a_player_who_cannot_follow_must_trump_but_need_not_overtrump():
    hands = ("9C 2D 3D", "KH 3S 4D", "2H AH AS", "2C 3H 5D")
    now = position(*hands, moves="0 0 0 0 9C", must_trump=True)
    with pytest.raises(errors.MustTrumpError, match="no clubs, so you must play a trump"):
        now.after(Card.parse("3S"))
    now = now.after(Card.parse("KH"))
    assert now.legal_moves() == list(parse_cards("2H AH"))
    with pytest.raises(errors.MustFollowSuitError):
        now.after(Card.parse("2H")).after(Card.parse("3H"))


@pytest.mark.parametrize(("must_trump", "is_sure"), [(True, True), (False, False)])
def test_under_must_trump_a_discard_shows_that_no_trump_is_held(must_trump, is_sure):
    hands = ("AC AS", "2D 3D", "4D 5D", "6D 7D")
    now = position(*hands, moves="2 0 0 1 AC 2D 4D 6D", must_trump=must_trump)
    [advice] = advise(now.view(0), seed=1)
    assert (advice.chance == 1) is is_sure


def test_deals_are_found_when_the_voids_leave_almost_no_choice():
    clubs, diamonds, hearts, spades = (DECK[suit * 13 :][:13] for suit in range(4))
    hands = [(*clubs[-2:], *diamonds[-2:], *spades[:9]), (*clubs[:11], *spades[9:11])]
    hands += [(*diamonds[:11], *spades[11:]), hearts]
    now = Round.from_deal(hands, None, 3, Options(trump="spades", must_trump=True))
    for move in "1 1 1 1 AD JS 2D 2H 2C KS 3H AC 3D 4H KD QS".split():  # noqa: SIM905
        now = now.after(parse_move(move))
    state = state_of(now.view(now.to_act))
    owners = slot_owners(state)
    for sampled in hands_of(owners, uniform_deals(state, owners, 20, np.random.default_rng(1))):
        for seat, suit in voids(now):
            assert not sampled[seat] & mask_of(card for card in DECK if card.suit == suit)


# Simultaneous bids

HANDS = ("9C 2D", "TC 3S", "AS KS", "2H AD")


def test_no_view_holds_a_rivals_bid_until_all_are_in():
    now = position(*HANDS, moves="1 0 1", bidding="simultaneous")
    assert (now.to_act, now.legal_moves()) == (3, [0, 1, 2])
    assert (now.view(0).bids, now.view(0).history) == ((1, None, None, None), ((0, 1),))
    assert (now.view(3).history, now.view(3).total_bid, now.public_view().history) == ((), 0, ())
    assert now.after(0).view(1).bids == now.after(0).public_view().bids == (1, 0, 1, 0)


def test_sealed_bids_are_taken_in_any_order():
    opening = position(*HANDS, bidding="simultaneous")
    for order in permutations(range(4)):
        now, sealed = opening, {}
        for place, seat in enumerate(order):
            assert set(now.waiting_for(sealed)) == set(order[place:])
            view = now.sealed_view(seat, sealed)
            assert (view.legal_moves(), view.bids) == ([0, 1, 2], (None,) * 4)
            sealed = now.seal(seat, seat % 3, sealed)
            view = now.sealed_view(seat, sealed)
            assert (view.legal_moves(), view.history) == ([], ((seat, seat % 3),))
            assert view.phase is Phase.BIDDING
            for turn in play_bots(now, [None] * 4, sealed):
                now = turn.position
        assert (now.bids, now.phase, now.waiting_for(sealed)) == ((0, 1, 2, 0), Phase.PLAYING, (0,))


@pytest.mark.parametrize(
    ("moves", "seat", "bid", "cause"),
    [
        ("", 2, 1, "already bid"),
        ("1", 0, 1, "already bid"),
        ("", 3, 3, "from 0 to 2"),
        ("", 3, Card.parse("AD"), "make a bid"),
        ("0 0 0 0", 0, 1, "not being taken"),
    ],
)
def test_a_bad_sealed_bid_says_why(moves, seat, bid, cause):
    with pytest.raises(errors.IllegalMoveError, match=cause):
        position(*HANDS, moves=moves, bidding="simultaneous").seal(seat, bid, {2: 0})


def test_a_hint_for_a_sealed_bid_is_what_the_review_goes_by():
    early = position(*HANDS, bidding="simultaneous").sealed_view(3, {1: 2})
    assert early == position(*HANDS, moves="0 2 1", bidding="simultaneous").view(3)


@pytest.mark.slow
def test_the_networks_are_shown_no_hidden_bid():
    def features_after(bids, bidding):
        state = state_of(position(*HANDS, bidding=bidding).view(0))
        state["hands"][3] = mask_of(parse_cards(HANDS[3]))
        for bid in bids:
            apply_move(state, bid)
        view, move = np.zeros((2, features.MAX_VIEW_FEATURES), np.uint32)
        features.describe_view(state, view)
        features.describe_move(state, 1, move)
        return [*view, *move]

    assert features_after((0, 0, 0), "simultaneous") == features_after((2, 1, 2), "simultaneous")
    assert features_after((0, 0, 0), "in-turn") != features_after((2, 1, 2), "in-turn")


def test_expert_expects_the_hidden_bidders_to_hold_any_card_and_the_first_to_lead():
    view = position("2C", "3C", "4C", "QH", moves="1 1 1", bidding="simultaneous").view(3)
    [chance] = [each.chance for each in advise(view, 1) if each.move == 1]
    assert chance == pytest.approx(47 / 50 * 46 / 49, abs=0.04)  # neither higher trump is dealt
    view = position("2C", "3C", "4C", "AS", moves="0 0 0", bidding="simultaneous").view(3)
    assert advise(view, 1)[0].chance > 0.8  # an ace that is not led seldom wins


# The forehead round


def test_a_forehead_view_holds_the_rivals_cards_and_not_its_own():
    now = position("2C", "KH", "3C", "4D", moves="0 1 0 1 2C", forehead=True)
    view = now.view(1)
    assert view.foreheads == (None, None, *parse_cards("3C 4D"))
    assert (view.hand, view.legal_moves(), view.holds_unseen_card) == ((), [], True)
    assert "KH" not in repr(view) + repr(now.public_view())
    assert "3C" not in repr(now.public_view())
    assert now.legal_moves() == [Card.parse("KH")]
    assert not now.after(Card.parse("KH")).view(1).holds_unseen_card
    assert position(*HANDS, forehead=True).view(0).hand == parse_cards(HANDS[0])


def test_no_bot_is_asked_for_a_forehead_card():
    now = position("2C", "KH", "3C", "4D", moves="0 1 0 1", forehead=True)
    assert finish_round(now, [object()] * 4).scores() == [10, 11, 10, 0]
    with pytest.raises(ValueError, match="forehead card is no choice"):
        make_bot("standard").choose(now.view(0))


@pytest.mark.parametrize("moves", ["", "0", "0 0"])
def test_a_bot_that_sees_the_trump_ace_bids_zero(moves):
    now = position("KH", "QH", "JH", "AH", moves=moves, forehead=True)
    assert choices(now) == {"0"}
    assert estimate_bid(now.view(now.to_act)).tricks == 0


def test_the_forehead_chance_is_counted_exactly():
    # Of the 48 cards that the leader might hold, only the two of clubs loses.
    estimate = estimate_bid(position("AS", "3C", "2D", "2S", forehead=True).view(0))
    assert (estimate.bid, estimate.chances, estimate.tricks) == (1, {}, 47 / 48)


def test_expert_reads_its_own_card_from_the_bids_of_those_who_see_it():
    def chance(first_bid):
        view = position("2C", "3D", "4S", "2S", moves=first_bid, forehead=True).view(1)
        return next(each.chance for each in advise(view) if each.move == 1)

    assert chance("0") > 0.7 > 0.4 > chance("1")  # half of the unseen cards would win


def test_a_forehead_bid_is_graded_by_what_could_be_seen():
    opening = position("KH", "AH", "3C", "4D", forehead=True)
    bots = [make_bot("standard")] * 4
    positions = [opening, opening.after(1)]
    positions += [turn.position for turn in play_bots(positions[-1], bots)]
    assert [choice.grade for choice in grade_choices(positions, seat=0)] == [Grade.MISTAKE]
    assert [choice.grade for choice in grade_choices(positions, seat=1)] == [Grade.BEST]
