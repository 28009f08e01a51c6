"""How the search is compiled, and the bit arithmetic that it is written in."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Record = Any
"""One element of a NumPy structured array. Compiled code reads its fields as attributes."""

# Reordered sums let loops vectorise. The other fast-math flags would assume away infinities.
_SETTINGS = {"nogil": True, "fastmath": {"reassoc", "contract", "nsz"}, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    """Compile to machine code that is cached on disk and releases the GIL."""
    return cast("Function", numba.njit(cache=True, **_SETTINGS)(function))


def inlined(function: Function) -> Function:
    """Compile a small helper into its callers, where its arguments become constants."""
    return cast("Function", numba.njit(forceinline=True, **_SETTINGS)(function))


def shared(function: Function) -> Function:
    """Leave as plain Python, but let compiled code call it too."""
    return cast("Function", register_jitable(function))


def blank(layout: np.dtype[np.void]) -> Record:
    """A zeroed record. Made in Python: in compiled code it would outlive its array."""
    return np.zeros(1, layout)[0]


WHOLE_SUIT = (1 << 13) - 1
WHOLE_DECK = (1 << 52) - 1
_COUNTS = np.array([ranks.bit_count() for ranks in range(WHOLE_SUIT + 1)], np.int8)
_HIGHEST = np.array([ranks.bit_length() - 1 for ranks in range(WHOLE_SUIT + 1)], np.int8)


@inlined
def ranks_in(cards: int, suit: int) -> int:
    """One suit of a set of cards, as a 13-bit mask of ranks."""
    return cards >> 13 * suit & WHOLE_SUIT


@inlined
def count(ranks: int) -> int:
    return int(_COUNTS[ranks])


@inlined
def count_all(cards: int) -> int:
    total = 0
    for suit in range(4):
        total += count(ranks_in(cards, suit))
    return total


@inlined
def highest(ranks: int) -> int:
    return int(_HIGHEST[ranks])


@inlined
def lowest(ranks: int) -> int:
    return int(_HIGHEST[ranks & -ranks])


@inlined
def above(ranks: int, rank: int) -> int:
    """How many of `ranks` are higher than `rank`."""
    return count(ranks >> rank + 1)


@inlined
def below(ranks: int, rank: int) -> int:
    return count(ranks & (1 << rank) - 1)


@inlined
def list_cards(cards: int, listed: Ints) -> int:
    """Fill `listed` with `cards` in rising order, and return how many there are."""
    found = 0
    for suit in range(4):
        ranks = ranks_in(cards, suit)
        while ranks:
            listed[found] = 13 * suit + lowest(ranks)
            ranks &= ranks - 1
            found += 1
    return found
