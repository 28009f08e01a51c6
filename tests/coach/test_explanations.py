"""Every sentence that the coach shows is true, and is about the choice that it names."""

import re
from collections import Counter
from html import unescape
from random import Random

import pytest
from django.template.loader import render_to_string

from game.coach.display import Verdict
from game.coach.reasons import explanation, hint_text
from game.engine import Advice, advise, deal, finish_round, make_bot, parse_move, play_bots
from game.engine.bots.expert.config import SearchConfig
from game.engine.coach.grading import Grade, GradedChoice
from tests.engine.positions import is_blind, position, random_options

from .claims import CLAIMS, FIGURES_ALONE, ONE_CARD, Evidence, exchanged, value_of

CHOICES = 2400
LIGHT_SEARCH = SearchConfig(cards=5000, most_deals=128)


def graded_choices():
    """Under any rules, with moves that are sensible, careless or random."""
    random = Random(1)
    while True:
        options = random_options(random)
        index = random.randrange(len(options.hand_sizes))
        opening = deal(options, index, random.randrange(options.players), random)
        bots = [make_bot(random.choice(["easy", "standard"]), 1) for _ in range(options.players)]
        positions = [opening, *(turn.position for turn in play_bots(opening, bots))]
        earlier = [finish_round(deal(options, 0, 0, random), bots)] if index else []
        choices = [
            (ply, now)
            for ply, now in enumerate(positions[:-1])
            if len(now.legal_moves()) > 1 and not is_blind(now)
        ]
        for ply, now in random.sample(choices, min(len(choices), 4)):
            advice = tuple(advise(now.view(now.to_act), 1, LIGHT_SEARCH, earlier))
            move = random.choice([positions[-1].history[ply][1], random.choice(now.legal_moves())])
            yield now, GradedChoice(ply, move, advice)


def on_the_page(view, choice):
    """The kind of mistake, if any, and the explanation."""
    html = render_to_string(
        "game/coach/verdict.html#explanation", {"verdict": Verdict(choice, view, 1)}
    )
    return re.search(r">(?:<b>(.*)\.</b> )?(.*)</p>", unescape(html)).groups()


def rival_in(text, choice):
    """The other move that a hint, or the praise for a best move, measures it against."""
    if choice.is_bid:
        named = [int(bid) for bid in re.findall(r"(?:bid of|than bid) (\d+)", text)]
        return next((bid for bid in named if bid != choice.move), None)
    if said := re.search(f"rather than play ({ONE_CARD})", text):
        return value_of(said[1])
    subjects = re.findall(f"(?:after|keep|while|for|:) ({ONE_CARD})", text, re.IGNORECASE)
    return next((card for card in map(value_of, subjects) if card != choice.move), None)


@pytest.mark.slow
def test_every_claim_holds_and_none_fits_the_other_choice():
    used, mistakes, kinds = set(), Counter(), set()
    for _, (now, choice) in zip(range(CHOICES), graded_choices(), strict=False):
        view, advice, best = now.view(now.to_act), choice.advice, choice.with_move(choice.best.move)
        hint = hint_text(view, advice)
        evidence = Evidence(now, advice, best.move, rival_in(hint, best), is_hint=True)
        assert not evidence.false_sentences(hint), (hint, view)
        used |= evidence.used

        kind, text = on_the_page(view, choice)
        better, worse = best.move, choice.move
        if choice.grade is Grade.BEST:
            better, worse = choice.move, rival_in(text, choice) if "rather" in text else None
        evidence = Evidence(now, advice, better, worse)
        assert not evidence.false_sentences(text), (text, view)
        used |= evidence.used
        if worse is not None:
            assert evidence.false_sentences(exchanged(text, worse, better)), text
        if choice.grade is Grade.MISTAKE:
            mistakes[bool(evidence.used - FIGURES_ALONE)] += 1
            kinds.add(kind)
    assert mistakes.total() > 300
    assert mistakes[True] / mistakes.total() >= 0.8
    assert len(kinds - {None}) == 6
    assert len(used) >= len(CLAIMS) - 2  # processors round differently, and some are rare


def told(now, move=None):
    view = now.view(now.to_act)
    advice = tuple(advise(view, seed=1))
    if move is None:
        return hint_text(view, advice)
    return explanation(view, GradedChoice(0, parse_move(move), advice))


def last_to_play(hand, bid, **options):
    moves = f"0 1 0 {bid} 9C KC QC"
    return position("9C 5D 4S", "KC 6D 3S", "QC 4D 5S", hand, moves=moves, hook=False, **options)


def test_each_card_gets_its_own_part_of_the_reason():
    assert told(last_to_play("AC 2C 3D", 1), "2C").startswith(
        "You need exactly 1 more trick. The ace of clubs is sure to take this trick, while the "
        "2 of clubs loses to the king of clubs."
    )


def test_a_lost_bid_is_worth_playing_on_only_where_tricks_score():
    now = {
        scoring: position(
            "AC 2D 3S", "2C 4D 4S", "3C 5D 5S", moves="0 0 0 AC 2C 3C", scoring=scoring
        )
        for scoring in ("exact", "standard")
    }
    assert told(now["exact"]).endswith("you score the same whatever you take, so any card will do.")
    assert "any card will do" not in told(now["standard"])


def test_a_forced_move_is_called_so():
    assert told(last_to_play("AC 2D 3D", 1)) == "Play the ace of clubs. It is your only choice."


def test_a_hint_says_why_a_lower_chance_is_better():
    view = position("AH 2C", "3C 4C", "5C 6C").view(0)
    advice = [
        Advice(1, 9.9, 0.88, 0, (0.02, 0.88, 0.1), (0.1, 0.98)),
        Advice(0, 9.7, 0.97, 0.1, (0.97, 0.03, 0), (0.0, 0.03)),
    ]
    assert hint_text(view, advice) == (
        "Bid 1. A bid of 0 is safer, but making it scores only 10, against 11 for a bid of 1."
    )


def test_a_bid_that_pays_only_with_good_play_is_not_put_down_to_the_scoring():
    now = position("AH 2C", "3C 4C", "5C 6C")
    advice = (
        Advice(1, 8.2, 0.4, 0, (0.3, 0.4, 0.3), (0.3, 0.7)),
        Advice(0, 6.5, 0.6, 0.1, (0.6, 0.4, 0), (0.0, 0.4)),
    )
    text = explanation(now.view(0), GradedChoice(0, 0, advice))
    assert text == (
        "A bid of 0 is safer as you have been playing, but good play averages 8.2 points with "
        "a bid of 1, against 6.5."
    )
    assert hint_text(now.view(0), advice) == f"Bid 1. {text}"
    assert not Evidence(now, advice, better=1, worse=0).false_sentences(text)
