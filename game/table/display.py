"""The card table as one seat sees it. Everything here is built from that seat's views."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from game.engine import Advice, BidEstimate, Card, Move, Phase, Suit, View, estimate_bid, made_bid
from game.engine.rules.laws import left_of
from game.engine.rules.round import hook_reason
from game.shared import words
from game.shared.short_names import short_names
from game.templatetags.cards import face

PLACES = {
    3: ("left", "right"),
    4: ("left", "top", "right"),
    5: ("left", "top-left", "top-right", "right"),
    6: ("low-left", "high-left", "top", "high-right", "low-right"),
    7: ("low-left", "high-left", "top-left", "top-right", "high-right", "low-right"),
}
"""Where the other seats are drawn, clockwise from the player's left."""
SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)  # colours alternate
WORTH_LISTING = 0.15
"""The bid helper leaves out cards with less chance than this of taking a trick."""


class Tally(NamedTuple):
    text: str
    state: str
    marks: tuple[str, ...]
    """One for each trick that was bid or taken: "won", "due" or "extra"."""


class Chair(NamedTuple):
    seat: int
    place: str
    name: str
    short_name: str
    note: str
    total: int
    tally: Tally
    is_dealer: bool
    to_act: bool
    held: range
    card: Card | None
    is_winning: bool


class Choice(NamedTuple):
    move: Move
    allowed: bool
    played: bool = False
    is_trump: bool = False
    advice: Advice | None = None
    suggested: bool = False


def in_hand_order(cards: Sequence[Card], trump: Suit | None) -> list[Card]:
    """Trumps first, and high cards first within a suit."""
    first = 0 if trump is None else SUIT_ORDER.index(trump)
    return sorted(cards, key=lambda card: ((SUIT_ORDER.index(card.suit) - first) % 4, -card.rank))


def tally(view: View, bid: int | None, taken: int) -> Tally:
    if bid is None:
        return Tally("–", "open", ())
    needs, left = bid - taken, view.hand_size - len(view.tricks)
    marks = ("won",) * min(bid, taken) + ("due",) * needs + ("extra",) * -needs
    if view.phase is Phase.BIDDING:
        return Tally(f"bid {bid}", "open", marks)
    state = "made" if made_bid(bid, taken) else "open" if 0 < needs <= left else "missed"
    return Tally(f"{taken} of {bid}", state, marks)


def tallies(view: View) -> list[Tally]:
    return [tally(view, bid, taken) for bid, taken in zip(view.bids, view.taken, strict=True)]


def cards_held(view: View) -> list[int]:
    left, on_table = view.hand_size - len(view.tricks), dict(view.trick)
    return [left - (seat in on_table) for seat in range(view.options.players)]


def winning_seat(view: View) -> int | None:
    return view.best_of(view.trick).seat if view.trick else None


def balance(view: View) -> str:
    return words.balance(view.total_bid, view.hand_size, view.phase is not Phase.BIDDING)


@dataclass
class Table:
    views: Sequence[View]
    """From the position that the browser last saw to the present one."""
    round_index: int
    names: Sequence[str]
    totals: Sequence[int]
    notes: Sequence[str] = ()
    advice: Sequence[Advice] = ()
    hint: str = ""
    is_replaced: bool = False
    """A newer match has taken this one's place, so it is only to be looked at."""

    def __post_init__(self) -> None:
        self.view = view = self.views[-1]
        self.legal = [] if self.is_replaced else view.legal_moves()
        self.to_act = None if self.is_replaced else view.to_act
        self.phase = view.phase.value
        self.is_bidding = view.phase is Phase.BIDDING and bool(self.legal)
        self.is_forced = view.phase is Phase.PLAYING and len(self.legal) == 1
        self.rounds = len(view.options.hand_sizes)
        self.prompt = "Stopped here" if self.is_replaced else words.prompt(view, self.names)
        self.short_names = short_names(self.names)
        self.balance = balance(view)

    @cached_property
    def chairs(self) -> list[Chair]:
        view, players = self.view, self.view.options.players
        on_table, scores, held = dict(view.trick), tallies(view), cards_held(view)
        winning = winning_seat(view)
        return [
            Chair(
                seat=(seat := left_of(view.seat, players, distance)),
                place=place,
                name=self.names[seat],
                short_name=self.short_names[seat],
                note=self.notes[seat] if self.notes else "",
                total=self.totals[seat],
                tally=scores[seat],
                is_dealer=seat == view.dealer,
                to_act=seat == self.to_act,
                held=range(held[seat]),
                card=on_table.get(seat),
                is_winning=seat == winning,
            )
            for distance, place in enumerate(("me", *PLACES[players]))
        ]

    @property
    def hand(self) -> list[Choice]:
        """Played cards stay in the list, so that the others keep their places."""
        view = self.view
        return [
            self._choice(card, played=card not in view.hand, is_trump=card.suit == view.trump)
            for card in in_hand_order(view.dealt, view.trump)
        ]

    @property
    def bids(self) -> list[Choice]:
        return [self._choice(bid) for bid in self.view.possible_bids]

    @property
    def hook_note(self) -> str:
        barred = self.view.barred_bid
        return "" if barred is None else hook_reason(barred, self.view.hand_size)

    @cached_property
    def estimate(self) -> BidEstimate:
        return estimate_bid(self.view)

    @property
    def estimate_reason(self) -> str:
        """Why the helper's bid is not simply the nearest to its estimate of tricks."""
        view, bid = self.view, self.estimate.bid
        if view.barred_bid is not None:
            unhooked = estimate_bid(replace(view, options=replace(view.options, hook=False))).bid
            if unhooked != bid:
                return f"A bid of {unhooked} would suit it, but for the hook. {self.hook_note}"
        if bid != round(self.estimate.tricks):
            return f"Of the bids open to you, {bid} scores best on average."
        return ""

    @property
    def likely_tricks(self) -> list[tuple[Card, float]]:
        chances = sorted(self.estimate.chances.items(), key=lambda each: -each[1])
        return [(card, chance) for card, chance in chances if chance >= WORTH_LISTING]

    @property
    def last_trick(self) -> list[tuple[str, Card, bool]]:
        if not self.view.tricks:
            return []
        plays, winner = self.view.tricks[-1]
        return [(self.short_names[seat], card, seat == winner) for seat, card in plays]

    @property
    def steps(self) -> str:
        """JSON for playback.js: the position last seen, then what each move changed."""
        if len(self.views) == 1 or self.is_replaced:
            return ""
        first = self.views[0]
        steps = [self._step(first, cards=[(seat, face(card)) for seat, card in first.trick])]
        moves = self.view.history[len(first.history) :]
        for (before, after), (seat, move) in zip(pairwise(self.views), moves, strict=True):
            say = words.move_made(self.names[seat], move)
            cards = [(seat, face(move))] if isinstance(move, Card) else []
            steps.append(self._step(after, actor=seat, say=say, cards=cards))
            if len(after.tricks) > len(before.tricks):
                winner = after.tricks[-1].winner
                won = f"{words.does(self.names[winner], 'take')} the trick."
                steps[-1] |= {"winner": winner, "won": won}
        return json.dumps(steps, separators=(",", ":"))

    def _step(self, view: View, **details: Any) -> dict[str, Any]:
        return {
            "toAct": view.to_act,
            "tallies": tallies(view),
            "held": cards_held(view),
            "winning": winning_seat(view),
            "balance": balance(view),
            **details,
        }

    def _choice(self, move: Move, played: bool = False, is_trump: bool = False) -> Choice:
        advice = next((each for each in self.advice if each.move == move), None)
        suggested = advice is not None and advice is self.advice[0]
        return Choice(move, move in self.legal, played, is_trump, advice, suggested)
