"""Keeping score for a game played with real cards."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from ..errors import HookedBidError, IllegalMoveError
from . import laws
from .options import Options
from .position import bidding_order, possible_bids
from .results import Result
from .round import hook_reason

Column = Literal["bids", "tricks"]
COLUMNS: tuple[Column, ...] = ("bids", "tricks")


class Cell(NamedTuple):
    round_index: int
    column: Column
    player: int


@dataclass(frozen=True)
class ScoreKeeper:
    """Players keep their numbers when they change seats, so entries stay with their owners."""

    options: Options
    seating: tuple[int, ...]
    """The players, clockwise."""
    results: tuple[Result, ...] = ()
    """The rounds that have been begun, each with the dealer that it really had."""

    def __post_init__(self) -> None:
        if sorted(self.seating) != list(range(self.options.players)):
            raise ValueError("The seating must hold each player once.")
        if len(self.results) > len(self.options.hand_sizes):
            raise ValueError("There are more results than rounds.")
        for index, result in enumerate(self.results):
            result.check(self.options, index)

    @property
    def current(self) -> int | None:
        """The first round that is unfinished or does not add up. None once the game is over."""
        rounds = range(len(self.options.hand_sizes))
        unsettled = (i for i in rounds if not self.line(i).is_complete or self.miscount(i))
        return next(unsettled, None)

    @property
    def open_rounds(self) -> range:
        """The rounds that can take entries."""
        return range(max(len(self.results), (self.current or 0) + 1))

    def line(self, index: int) -> Result:
        if index < len(self.results):
            return self.results[index]
        last_place = self.seating.index(self.results[-1].dealer) if self.results else -1
        place = laws.left_of(last_place, len(self.seating), index - len(self.results) + 1)
        empty = (None,) * len(self.seating)
        return Result(self.seating[place], empty, empty)

    def order(self, index: int) -> tuple[int, ...]:
        """The players in the order that they bid."""
        places = bidding_order(self.seating.index(self.line(index).dealer), len(self.seating))
        return tuple(self.seating[place] for place in places)

    def entry(self, cell: Cell) -> int | None:
        line = self.line(cell.round_index)
        return (line.bids if cell.column == "bids" else line.tricks)[cell.player]

    def next_cell(self, index: int) -> Cell | None:
        cells = (Cell(index, column, player) for column in COLUMNS for player in self.order(index))
        return next((cell for cell in cells if self.entry(cell) is None), None)

    def numbers(self, index: int) -> tuple[int, ...]:
        """What can be bid or taken in a round, with the bid that the hook may bar."""
        return possible_bids(self.options.hand_sizes[index])

    def barred_bid(self, cell: Cell) -> int | None:
        line = self.line(cell.round_index)
        others = [bid for player, bid in enumerate(line.bids) if player != cell.player]
        if cell.column != "bids" or None in others:
            return None
        size = self.options.hand_sizes[cell.round_index]
        total = sum(bid or 0 for bid in others)
        barred = laws.barred_bid(
            self.options.has_hook(size), cell.player == line.dealer, size, total
        )
        return None if barred == laws.NONE else barred

    def breaks_hook(self, index: int) -> bool:
        """Whether correcting another bid has left the dealer on the barred one."""
        cell = Cell(index, "bids", self.line(index).dealer)
        return self.entry(cell) is not None and self.entry(cell) == self.barred_bid(cell)

    def miscount(self, index: int) -> int:
        """How many tricks too many (or, below zero, too few) have been entered."""
        tricks = self.line(index).tricks
        extra = sum(count or 0 for count in tricks) - self.options.hand_sizes[index]
        return max(extra, 0) if None in tricks else extra

    def enter(self, cell: Cell, value: int) -> Self:
        """Make or correct one entry."""
        index = cell.round_index
        if index not in self.open_rounds or cell.player not in self.seating:
            raise IllegalMoveError("That entry is not on the sheet yet.")
        size = self.options.hand_sizes[index]
        if value not in self.numbers(index):
            raise IllegalMoveError(f"Enter a number from 0 to {size}.")
        if value == self.barred_bid(cell):
            raise HookedBidError(hook_reason(value, size))
        line = self.line(index)
        entries = list(getattr(line, cell.column))
        entries[cell.player] = value
        if cell.column == "bids":
            return self._with(index, replace(line, bids=tuple(entries)))
        return self._with(index, replace(line, tricks=tuple(entries)))

    def move_seat(self, player: int, places: int) -> Self:
        """Swap a player with a neighbour. Rounds that have begun keep their dealers."""
        if player not in self.seating:
            raise IllegalMoveError("There is no such player.")
        seating = list(self.seating)
        here = seating.index(player)
        there = laws.left_of(here, len(seating), places)
        seating[here], seating[there] = seating[there], seating[here]
        return replace(self, seating=tuple(seating))

    def give_deal(self, player: int) -> Self:
        """Name the dealer of the current round. Later deals follow the seating from there."""
        if self.current is None or player not in self.seating:
            raise IllegalMoveError("There is no deal to give.")
        return self._with(self.current, replace(self.line(self.current), dealer=player))

    def _with(self, index: int, line: Result) -> Self:
        return replace(self, results=(*self.results[:index], line, *self.results[index + 1 :]))
