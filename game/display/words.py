"""The game in the players' words."""

import unicodedata
from collections.abc import Iterator, Sequence

from ..engine import Card, Move, Options, Phase, View
from ..engine.options import TRUMP_RULES
from ..engine.scoring import Scoring, places

YOU = "You"
SHORT_NAME = 9
"""The width, in Latin letters, that a seat or a column has for a name."""


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def does(name: str, verb: str) -> str:
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def short_names(names: Sequence[str]) -> list[str]:
    """The names cut to fit a seat or a column, each keeping what tells it from the others."""
    forms = [list(_abbreviations(name)) for name in names]
    short: list[str] = []
    for index, name in enumerate(names):
        others = {form for other in forms[:index] + forms[index + 1 :] for form in other}
        numbered = f"{_start(name, SHORT_NAME - 3)}…{index + 1}"
        telling = (form for form in forms[index] if form == name or form not in others)
        short.append(next(telling, numbered))
    return short


def _abbreviations(name: str) -> Iterator[str]:
    """The ways to fit a name in, the most natural first."""
    first, *rest = name.split() or [name]
    if _width(first) <= SHORT_NAME < _width(name):
        yield first
    if _width(name) <= SHORT_NAME:
        yield from (name, first)
        return
    yield f"{_start(name, SHORT_NAME - 1)}…"
    for word in reversed(rest):
        initial = word if word.isdecimal() and len(word) < 3 else _start(word, 1) or word[0]
        start = _start(first, SHORT_NAME - 1 - _width(initial))
        yield f"{start}{' ' if start == first else '…'}{initial}"
    yield f"{_start(name, SHORT_NAME - 5)}…{_start(name[::-1], 4)[::-1]}"


def _start(text: str, width: int) -> str:
    while _width(text) > width:
        text = text[:-1]
    return text.strip()


def _width(text: str) -> int:
    """Accents take no room, and Chinese characters and emoji take double."""
    spacing = (each for each in text if unicodedata.category(each) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in spacing)


def move_made(name: str, move: Move) -> str:
    if isinstance(move, Card):
        return f"{does(name, 'play')} the {move.name}."
    return f"{does(name, 'bid')} {move}."


def balance(total_bid: int, hand_size: int, all_in: bool) -> str:
    """Whether the table is over- or underbid."""
    extra = total_bid - hand_size
    if not all_in:
        return f"{total_bid} bid so far"
    verdict = f"{abs(extra)} {'over' if extra > 0 else 'under'}" if extra else "even"
    return f"{total_bid} bid, {verdict}"


def prompt(view: View, names: Sequence[str]) -> str:
    if view.to_act is None:
        return "The round is over"
    if view.to_act != view.seat:
        return f"Waiting for {names[view.to_act]}"
    if view.phase is Phase.BIDDING:
        return "How many tricks?"
    if view.led_suit is None:
        return "Your lead"
    if any(card.suit == view.led_suit for card in view.hand):
        return f"Your turn: follow {view.led_suit.word}"
    return f"No {view.led_suit.word}: play any card"


def round_verdict(bid: int, tricks: int) -> str:
    if tricks == bid:
        return "You made your bid"
    return f"You were {abs(tricks - bid)} {'over' if tricks > bid else 'short'}"


def match_verdict(names: Sequence[str], totals: Sequence[int]) -> str:
    winners = [name for name, place in zip(names, places(totals), strict=True) if place == 1]
    points = counted(max(totals), "point")
    if len(winners) > 1:
        return f"{listed(winners)} share the win with {points}."
    return f"{does(winners[0], 'win')} with {points}."


def match_length(options: Options) -> str:
    sizes = options.hand_sizes
    if len(sizes) == 1:
        return "1 round of one card"
    first, last = sizes[0], sizes[-1]
    turning_point = max(sizes) if first == 1 else 1
    path = f"{first} to {turning_point}{' and back' if first == last else ''}"
    return f"{len(sizes)} rounds, with hands from {path}"


def scoring_formula(scheme: Scoring) -> str:
    return f"Made: {scheme.when_made}. Missed: {scheme.when_missed}."


def scoring_example(scheme: Scoring) -> str:
    made, missed = scheme.score(2, 2), scheme.score(2, 3)
    return f"Bid 2 and take 2: {made}. Take 3: {missed}.".replace("-", "−")


def rules_in_brief(options: Options) -> str:
    parts = (
        f"{options.players} players",
        match_length(options),
        f"{options.scheme.name} scoring",
        f"Hook {'on' if options.hook else 'off'}",
        f"Trump: {TRUMP_RULES[options.trump].lower()}",
    )
    return ". ".join(parts) + "."
