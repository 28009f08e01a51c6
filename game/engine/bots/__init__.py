"""The computer opponents. Each is given a seat's view, and nothing that is hidden from it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from ..rules.cards import Card, Move
from ..rules.dealing import deal
from ..rules.options import Options
from ..rules.position import Phase, View
from ..rules.round import Round
from .expert.advice import advise, random_for
from .expert.race import Effort
from .expert.rules_of_thumb import thumb_bid, thumb_move, trick_chance
from .expert.table import count_choices, decode, payoffs_of, table_of

KING = Card.parse("KS").rank
TEN = Card.parse("TS").rank


class Bot(Protocol):
    def choose(self, view: View) -> Move: ...


@dataclass(frozen=True)
class Easy:
    """Counts its high cards to bid, and then forgets what it bid."""

    seed: int | None = None

    def choose(self, view: View) -> Move:
        random = random_for(view, self.seed)
        moves = _choices(view)
        if view.phase is Phase.BIDDING:
            high = sum(
                card.rank >= (TEN if card.suit == view.trump else KING) for card in view.hand
            )
            guess = high + random.choice((-1, 0, 0, 1))
            bids = [move for move in moves if isinstance(move, int)]
            return min(bids, key=lambda bid: abs(bid - guess))
        if random.random() < 0.75:
            cards = [move for move in moves if isinstance(move, Card)]
            return max(cards, key=lambda card: (card.rank, card.suit == view.trump))
        return random.choice(moves)


@dataclass(frozen=True)
class Standard:
    """Plays by rules of thumb, with no chance involved."""

    seed: int | None = None

    def choose(self, view: View) -> Move:
        moves = _choices(view)
        if len(moves) == 1:
            return moves[0]
        if view.phase is Phase.BIDDING:
            return estimate_bid(view).bid
        return decode(thumb_move(table_of(view), payoffs_of(view.options.scheme)), view)


@dataclass(frozen=True)
class Expert:
    """Takes the move that scores best over many imagined deals."""

    seed: int | None = None
    earlier: tuple[Round, ...] = ()
    effort: Effort = Effort()

    def choose(self, view: View) -> Move:
        moves = _choices(view)
        if count_choices(view) == 1:
            return moves[0]
        return advise(view, self.seed, self.effort, earlier=self.earlier)[0].move


LEVELS: dict[str, Callable[[int | None], Bot]] = {
    "easy": Easy,
    "standard": Standard,
    "expert": Expert,
}


def make_bot(level: str, seed: int | None = None, earlier: Iterable[Round] = ()) -> Bot:
    """A computer player. With a seed, the same view always gets the same move from it.

    Only Expert reads the match's `earlier` rounds.
    """
    if level not in LEVELS:
        raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}.")
    return Expert(seed, tuple(earlier)) if level == "expert" else LEVELS[level](seed)


@dataclass(frozen=True)
class BidEstimate:
    bid: int
    chances: dict[Card, float]
    """Roughly how likely each card is to take a trick."""

    @property
    def tricks(self) -> float:
        return sum(self.chances.values())


def estimate_bid(view: View) -> BidEstimate:
    """What the bid helper shows, and what Standard bids."""
    if view.phase is not Phase.BIDDING or view.to_act != view.seat:
        raise ValueError("It is not this seat’s turn to bid.")
    table = table_of(view)
    chances = {card: trick_chance(table, view.seat, card.index) for card in view.hand}
    return BidEstimate(thumb_bid(table, payoffs_of(view.options.scheme)), chances)


def warm_up() -> None:
    """Compile or load all of the machine code, so that no player waits for it."""
    position = deal(Options(largest_hand=4), round_index=0, first_dealer=0)
    while position.to_act is not None:
        view = position.view(position.to_act)
        Expert().choose(view)
        thumb_move(table_of(view), payoffs_of(view.options.scheme))
        position = position.after(Standard().choose(view))
    advise(view, earlier=[position])


def _choices(view: View) -> list[Move]:
    moves = view.legal_moves()
    if not moves:
        raise ValueError("It is not this seat’s turn.")
    return moves
