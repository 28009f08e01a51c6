"""Replaying a stored round. Everyone at a table asks for the same one, so it is done once."""

from functools import lru_cache

from game.engine import Card, Options, Round, parse_cards, parse_move

ROUNDS_KEPT = 400
"""In each worker, at up to about 30 KB each."""


class Replay:
    """One deal. Positions are immutable, so threads can share them."""

    def __init__(self, opening: Round) -> None:
        self._latest: tuple[list[str], tuple[Round, ...]] = [], (opening,)

    def through(self, moves: list[str]) -> list[Round]:
        """The position before the first move, and after each. Only new moves are played."""
        known_moves, known = self._latest
        if moves[: len(known_moves)] != known_moves[: len(moves)]:
            known = known[:1]
        positions = list(known[: len(moves) + 1])
        for move in moves[len(positions) - 1 :]:
            positions.append(positions[-1].after(parse_move(move)))
        self._latest = moves, tuple(positions)
        return positions


@lru_cache(ROUNDS_KEPT)
def replay_of(
    options: Options, index: int, dealer: int, hands: tuple[str, ...], turned: str | None
) -> Replay:
    card = None if turned is None else Card.parse(turned)
    return Replay(Round.from_deal(map(parse_cards, hands), card, dealer, options, index))
