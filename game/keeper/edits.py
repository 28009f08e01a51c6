"""What each plain form does to a card. With JavaScript the phone sends steps instead."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from game.engine.rules.scorekeeper import Bonus, Cell, ScoreKeeper
from game.engine.rules.sequences import MOST_ROUNDS
from game.errors import RefusedError
from game.players.names import tidy
from game.shared.forms import cleaned

from .forms import EntryForm, SeatingForm
from .score_cards import Edit, LoadedScoreCard

SEAT_BUTTONS: dict[str, Callable[[ScoreKeeper, int], ScoreKeeper]] = {
    "up": lambda keeper, player: keeper.move_seat(player, -1),
    "down": lambda keeper, player: keeper.move_seat(player, 1),
    "deal": lambda keeper, player: keeper.give_deal(player),
    "sit_out": lambda keeper, player: keeper.miss_rounds(player, 1),
    "leave": lambda keeper, player: keeper.miss_rounds(player, MOST_ROUNDS),
    "back_in": lambda keeper, player: keeper.miss_rounds(player, 0),
}


class ConflictError(RefusedError):
    def __init__(self, cell: Cell, stored: int | None, tapped: int | None) -> None:
        theirs, mine = ("nothing" if each is None else each for each in (stored, tapped))
        super().__init__(
            f"Another tab or device has put {theirs} in this box, and you entered {mine}. "
            "Enter the right one."
        )
        self.cell = cell


def of_keeper(change: Callable[[ScoreKeeper], ScoreKeeper]) -> Edit:
    return lambda loaded: replace(loaded, keeper=change(loaded.keeper))


def entry(form: EntryForm) -> Edit:
    value, was = cleaned(form)["value"], form.cleaned_data["was"]

    def enter(keeper: ScoreKeeper) -> ScoreKeeper:
        changed = keeper.enter(form.cell, value)
        if "was" in form.data and (stored := keeper.entry(form.cell)) not in (was, value):
            raise ConflictError(form.cell, stored, value)
        return changed

    return of_keeper(enter)


def undo(revision: int | None) -> Edit:
    def take_back(loaded: LoadedScoreCard) -> LoadedScoreCard:
        if revision != loaded.card.revision:
            raise RefusedError("The card has changed since, so nothing was undone. Here it is now.")
        return replace(loaded, keeper=loaded.keeper.take_back())

    return take_back


def seating(form: SeatingForm) -> Edit:
    pressed = cleaned(form)
    for button, change in SEAT_BUTTONS.items():
        if (player := pressed[button]) is not None:
            return of_keeper(lambda keeper: change(keeper, player))  # noqa: B023
    if not (name := pressed["name"]):
        raise RefusedError("Please give a name.")

    def rename_or_add(loaded: LoadedScoreCard) -> LoadedScoreCard:
        names, keeper = list(loaded.names), loaded.keeper
        if pressed["rename"] in keeper.seating:
            names[pressed["rename"]] = name
            return replace(loaded, names=names)
        if pressed["add"] != len(names):  # the same form, sent again
            raise RefusedError("The players have changed since. Here they are now.")
        return replace(
            loaded, names=[*names, name], keeper=keeper.add_player(pressed["start"] or 0)
        )

    return rename_or_add


def bonus(chosen: dict[str, Any]) -> Edit:
    points = -abs(chosen["points"]) if chosen["kind"] == "penalty" else chosen["points"]
    given = Bonus(chosen["round"] - 1, chosen["player"], points, tidy(chosen["note"]))
    return of_keeper(lambda keeper: keeper.give_bonus(given))
