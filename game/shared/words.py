"""The game in the players' words."""

from collections.abc import Sequence

from django.utils.text import get_text_list

from game.engine import Card, Move, made_bid
from game.engine.rules.scoring import places

YOU = "You"


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def does(name: str, verb: str) -> str:
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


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


def round_verdict(bid: int, tricks: int) -> str:
    if made_bid(bid, tricks):
        return "You made your bid"
    return f"You were {abs(tricks - bid)} {'over' if tricks > bid else 'short'}"


def match_verdict(names: Sequence[str], totals: Sequence[int]) -> str:
    winners = [name for name, place in zip(names, places(totals), strict=True) if place == 1]
    points = counted(max(totals), "point")
    if len(winners) > 1:
        return f"{get_text_list(winners, 'and')} share the win with {points}."
    return f"{does(winners[0], 'win')} with {points}."
