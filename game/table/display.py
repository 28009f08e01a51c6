"""The card table as one seat sees it. Everything here is built from that seat's views."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from game.engine import (
    Advice,
    BidEstimate,
    Card,
    Move,
    Phase,
    Round,
    View,
    estimate_bid,
    made_bid,
)
from game.engine.rules.laws import left_of
from game.engine_words import hook_reason
from game.matches.forehead import UnseenCard
from game.shared import words
from game.shared.language_cache import cache_by_language
from game.shared.short_names import short_names
from game.templatetags.cards import face

from . import hand_order, prompts, speech
from .hand_order import in_hand_order as in_hand_order

PLACES = {
    3: ("left", "right"),
    4: ("left", "top", "right"),
    5: ("left", "top-left", "top-right", "right"),
    6: ("low-left", "high-left", "top", "high-right", "low-right"),
    7: ("low-left", "high-left", "top-left", "top-right", "high-right", "low-right"),
}
"""Where the other seats are drawn, clockwise from the player's left."""
WORTH_LISTING = 0.15
"""The bid helper leaves out cards with less chance than this of taking a trick."""


class Tally(NamedTuple):
    text: str
    state: str
    marks: tuple[str, ...]
    """One for each trick that was bid or taken: "won", "due" or "extra"."""

    @property
    def shows_bid(self) -> bool:
        return bool(self.marks) or self.state != "open"


class Plate(NamedTuple):
    name: str
    short_name: str
    note: str
    total: int
    tally: Tally
    is_dealer: bool


class Chair(NamedTuple):
    seat: int
    place: str
    face: int
    plate: Plate
    to_act: bool
    held: range
    forehead: Card | None
    card: Card | None
    is_winning: bool


class Choice(NamedTuple):
    move: Move | UnseenCard
    allowed: bool
    played: bool = False
    is_trump: bool = False
    advice: Advice | None = None
    suggested: bool = False


class PastTrick(NamedTuple):
    number: int
    plays: tuple[tuple[str, Card, bool], ...]
    """Each name and card, and whether it won."""


def shown(positions: Sequence[Round]) -> list[Round]:
    """The position after each move, where simultaneous bids are one move."""
    first, *later = positions
    return [first, *(position for position in later if not position.bids_are_hidden)]


def views_of(positions: Sequence[Round], seat: int) -> list[View]:
    return [position.view(seat) for position in shown(positions)]


def tally(bid: int | None, taken: int, left: int, is_bidding: bool) -> Tally:
    if bid is None:
        return Tally("–", "open", ())
    needs = bid - taken
    marks = ("won",) * min(bid, taken) + ("due",) * needs + ("extra",) * -needs
    if is_bidding:
        # Translators: what a player has bid, on their small name plate.
        return Tally(_("bid %(bid)d") % {"bid": bid}, "open", marks)
    state = "made" if made_bid(bid, taken) else "open" if 0 < needs <= left else "missed"
    # Translators: tricks taken, of those bid, on a small name plate.
    return Tally(_("%(taken)d of %(bid)d") % {"taken": taken, "bid": bid}, state, marks)


def tallies(view: View, thinking: Collection[int] = ()) -> Sequence[Tally]:
    left, is_bidding = view.hand_size - len(view.tricks), view.phase is Phase.BIDDING
    shown = _open_tallies(view.bids, view.taken, left, is_bidding)
    if not view.bids_are_hidden:
        return shown
    return [
        # Translators: on a name plate: this player has yet to bid, or has made a hidden bid.
        Tally(_("thinking…") if seat in thinking else _("ready"), "open", ())
        if bid is None
        else shown[seat]
        for seat, bid in enumerate(view.bids)
    ]


@cache_by_language
def _open_tallies(
    bids: tuple[int | None, ...], taken: tuple[int, ...], left: int, is_bidding: bool
) -> tuple[Tally, ...]:
    return tuple(tally(*each, left, is_bidding) for each in zip(bids, taken, strict=True))


def cards_held(view: View) -> list[int]:
    left, on_table = view.hand_size - len(view.tricks), dict(view.trick)
    return [left - (seat in on_table) for seat in range(view.options.players)]


def winning_seat(view: View) -> int | None:
    return view.best_of(view.trick).seat if view.trick else None


def balance(view: View) -> str:
    if view.bids_are_hidden:
        # Translators: a rule: everyone bids at the same time.
        return _("all bid at once")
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
    thinking: Sequence[int] = ()
    """The people who have yet to make a simultaneous bid."""
    faces: Sequence[int] = ()
    is_watched: bool = False
    """The views then hold no hand, and their seat is only the one that is drawn nearest."""
    is_among_friends: bool = False

    def __post_init__(self) -> None:
        self.view = view = self.views[-1]
        self.legal: Sequence[Move | UnseenCard] = view.legal_moves()
        if view.holds_unseen_card and view.phase is Phase.PLAYING and view.to_act == view.seat:
            self.legal = [UnseenCard.FOREHEAD]
        self.to_act: Sequence[int | None] = self.thinking or [view.to_act]
        if self.is_watched:
            self.legal = ()
        if self.is_replaced:
            self.legal = self.to_act = ()
        self.phase = view.phase.value
        self.is_bidding = view.phase is Phase.BIDDING and bool(self.legal)
        self.is_forced = view.phase is Phase.PLAYING and len(self.legal) == 1
        self.is_last_card = self.is_forced and len(view.hand) == 1 < view.hand_size
        self.mine = None if self.is_watched else view.seat
        self.number = self.round_index + 1
        self.rounds = len(view.options.hand_sizes)
        self.prompt = (
            # Translators: the match was given up at this point.
            _("Stopped here")
            if self.is_replaced
            else prompts.prompt(view, self.names, self.thinking, self.is_watched)
        )
        self.short_names = short_names(self.names)
        self.balance = balance(view)

    def tallies(self, view: View, thinking: Collection[int] = ()) -> Sequence[Tally]:
        return tallies(view, thinking)

    @property
    def classes(self) -> str:
        """What the style sheets lay the table out by."""
        view = self.view
        classes = [self.phase, f"players-{view.options.players}", f"cards-{view.hand_size}"]
        return " ".join(classes + ["my-bid"] * self.is_bidding + ["foreheads"] * view.is_forehead)

    @property
    def why_not(self) -> str:
        if self.is_replaced:
            return _("This match has ended, so no more cards can be played.")
        return prompts.why_not(self.view, self.legal, self.prompt)

    @cached_property
    def chairs(self) -> list[Chair]:
        view, players = self.view, self.view.options.players
        on_table, scores, held = (
            dict(view.trick),
            self.tallies(view, self.thinking),
            cards_held(view),
        )
        winning = winning_seat(view)
        return [
            Chair(
                seat=(seat := left_of(view.seat, players, distance)),
                place=place,
                face=self.faces[seat] if self.faces else seat,
                plate=Plate(
                    name=self.names[seat],
                    short_name=self.short_names[seat],
                    note=self.notes[seat] if self.notes else "",
                    total=self.totals[seat],
                    tally=scores[seat],
                    is_dealer=seat == view.dealer,
                ),
                to_act=seat in self.to_act,
                held=range(held[seat]),
                forehead=view.foreheads[seat] if view.foreheads else None,
                card=on_table.get(seat),
                is_winning=seat == winning,
            )
            for distance, place in enumerate(("me", *PLACES[players]))
        ]

    @property
    def has_stock(self) -> bool:
        """Whether any card is left face down after the deal."""
        view = self.view
        return view.options.players * view.hand_size + bool(view.turned) < view.options.pack_size

    @cached_property
    def arrangement(self) -> hand_order.Arrangement:
        return hand_order.arrange(self.view.dealt, self.view.trump)

    @property
    def hand(self) -> tuple[Choice, ...]:
        return self.hand_in()

    def hand_in(self, order: tuple[str, str] = hand_order.USUAL) -> tuple[Choice, ...]:
        """Played cards stay in the list, so that the others keep their places."""
        view = self.view
        if view.holds_unseen_card:
            return (self._choice(UnseenCard.FOREHEAD),)
        return tuple(
            self._choice(card, played=card not in view.hand, is_trump=card.suit == view.trump)
            for card in self.arrangement.cards[hand_order.Order(*order)]
        )

    @property
    def bids(self) -> tuple[Choice, ...]:
        return tuple(self._choice(bid) for bid in self.view.possible_bids)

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
                # Translators: "it" is the hand. The hook bars the bid that makes the bids add up to
                # the tricks.
                reason = _("A bid of %(bid)d would suit it, but for the hook.") % {"bid": unhooked}
                return f"{reason} {self.hook_note}"
        if bid != round(self.estimate.tricks):
            return _("Of the bids open to you, %(bid)d scores best on average.") % {"bid": bid}
        return ""

    @property
    def likely_tricks(self) -> list[tuple[Card, float]]:
        chances = sorted(self.estimate.chances.items(), key=lambda each: -each[1])
        return [(card, chance) for card, chance in chances if chance >= WORTH_LISTING]

    @property
    def has_earlier_tricks(self) -> bool:
        """Whether any but the last may be looked at again, which among people is not done."""
        return len(self.view.tricks) > 1 and not (self.is_among_friends or self.is_watched)

    @property
    def past_tricks(self) -> tuple[PastTrick, ...]:
        return self._tricks_from(0)

    @property
    def new_tricks(self) -> tuple[PastTrick, ...]:
        """Without the earlier ones that the browser has, which panels.js puts back."""
        return self._tricks_from(len(self.views[0].tricks) if len(self.views) > 1 else 0)

    def _tricks_from(self, first: int) -> tuple[PastTrick, ...]:
        """The latest first, which is always among them."""
        names, tricks = self.short_names, list(enumerate(self.view.tricks, start=1))
        shown = (self.has_earlier_tricks and tricks[first:]) or tricks[-1:]
        return tuple(
            PastTrick(number, tuple((names[seat], card, seat == winner) for seat, card in plays))
            for number, (plays, winner) in reversed(shown)
        )

    @cached_property
    def reader(self) -> speech.Reader:
        bidders = [chair.seat for chair in self.chairs if chair.plate.tally.shows_bid]
        return speech.Reader(self.view, self.names, self.mine, self.totals, bidders)

    @property
    def steps(self) -> str:
        """JSON for playback.js: the position last seen, then what each move changed."""
        if len(self.views) == 1 or self.is_replaced:
            return ""
        first = self.views[0]
        steps = [self._step(first, cards=[(seat, face(card)) for seat, card in first.trick])]
        for before, after in pairwise(self.views):
            if before.bids_are_hidden:
                bids = speech.bids_made(after, self.names, self.mine)
                steps.append(self._step(after, say=_("The bids turn over."), told=bids, cards=[]))
                continue
            seat, move = after.history[-1]
            say = words.move_made(self.names[seat], move, seat == self.mine)
            cards = [(seat, face(move))] if isinstance(move, Card) else []
            steps.append(self._step(after, actor=seat, say=say, cards=cards))
            if len(after.tricks) > len(before.tricks):
                steps[-1] |= self._trick_ending(after)
        return json.dumps(steps, separators=(",", ":"), ensure_ascii=False)

    def _trick_ending(self, view: View) -> dict[str, Any]:
        plays, winner = view.tricks[-1]
        me = view.seat
        has_bid = not self.is_watched and self.tallies(view)[me].shows_bid
        return {
            "winner": winner,
            "told": speech.winning_card(dict(plays)[winner]),
            "won": words.trick_taken(self.names[winner], winner == self.mine),
            "stands": speech.standing(view.taken[me], view.bids[me]) if has_bid else "",
        }

    def _step(self, view: View, **details: Any) -> dict[str, Any]:
        return {
            "toAct": view.to_act,
            "tallies": self.tallies(view),
            "held": cards_held(view),
            "foreheads": [card and face(card) for card in view.foreheads],
            "winning": winning_seat(view),
            "balance": balance(view),
            **details,
        }

    def _choice(
        self, move: Move | UnseenCard, played: bool = False, is_trump: bool = False
    ) -> Choice:
        advice = next((each for each in self.advice if each.move == move), None)
        suggested = advice is not None and advice is self.advice[0]
        return Choice(move, move in self.legal, played, is_trump, advice, suggested)
