"""The computer opponents. Each is given a seat's view, and nothing that is hidden from it.

Importing them is quick: numba and NumPy are loaded when Standard or Expert first has to think.
"""

from collections.abc import Callable, Iterable

from ..rules.dealing import deal
from ..rules.options import Options
from ..rules.round import Round
from .easy import Easy
from .expert import Expert, advise
from .standard import Standard
from .turns import Bot, finish_round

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


def warm_up() -> None:
    """Compile or load all of the machine code, so that no player waits for it."""
    options = Options(largest_hand=6)
    opening = deal(options, round_index=0, first_dealer=0)
    finished = finish_round(opening, [Standard()] * options.players)
    finish_round(opening, [Expert(earlier=(finished,)), Standard(), Standard(), Standard()])
    advise(opening.view(1), earlier=[finished])
