"""Letting computers take their turns."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from ..rules.cards import Move
from ..rules.position import Phase, View
from ..rules.round import Round, SealedBids


class Bot(Protocol):
    def choose(self, view: View) -> Move: ...


class Turn(NamedTuple):
    seat: int
    move: Move
    position: Round
    """After the move."""


def play_bots(
    position: Round, bots: Sequence[Bot | None], sealed: SealedBids | None = None
) -> Iterator[Turn]:
    """Each move by `bots`, until the round is over or a person is to act.

    `bots` goes by seat, with None for a person. A `sealed` bid is made when its seat comes up.
    """
    while (seat := position.to_act) is not None:
        move: Move
        if sealed and seat in sealed and position.bids_are_hidden:
            move = sealed[seat]
        elif (bot := bots[seat]) is None:
            return
        elif position.is_forehead and position.phase is Phase.PLAYING:
            [move] = position.legal_moves()
        else:
            move = bot.choose(position.view(seat))
        position = position.after(move)
        yield Turn(seat, move, position)


def finish_round(position: Round, bots: Sequence[Bot]) -> Round:
    """The end of the round, with a bot in every seat."""
    for turn in play_bots(position, bots):
        position = turn.position
    return position


def choices_in(view: View) -> list[Move]:
    """The legal moves, for a bot that has been asked for one."""
    moves = view.legal_moves()
    if not moves and view.to_act == view.seat:
        raise ValueError("A forehead card is no choice: take it from Round.legal_moves().")
    if not moves:
        raise ValueError("It is not this seat’s turn.")
    return moves
