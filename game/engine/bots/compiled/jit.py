"""How the bots are compiled, and the types that compiled code is written in."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from ...rules import laws
from .cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Record = Any
"""One element of a NumPy structured array. Compiled code reads its fields as attributes."""

CACHE_LINE = 64
"""A record starts on one, so that a row of weights spans as few as it can."""

# Reordered sums let loops vectorise. The other fast-math flags would assume away infinities.
_SETTINGS = {"nogil": True, "fastmath": {"reassoc", "contract", "nsz"}, "error_model": "numpy"}

# The laws stay plain Python for `Round`, and compiled code calls the very same functions.
for _, law in inspect.getmembers(laws, inspect.isfunction):
    register_jitable(law)


def compiled(function: Function, **settings: bool) -> Function:
    """Compile to machine code that releases the GIL, and is cached if there is a safe place."""
    folder = cache_folder(Path(inspect.getfile(function)).parent)
    # numba reads the setting as it decorates, so the rest of the program can keep its own.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        decorate = numba.njit(cache=folder is not None, **_SETTINGS | settings)
        return cast("Function", decorate(function))
    finally:
        numba.config.CACHE_DIR = usual


def compiled_without_allocation(function: Function) -> Function:
    """For a function that makes and returns no array, and so need count no references to one."""
    return compiled(function, _nrt=False)


def inlined(function: Function) -> Function:
    """Compile a small helper into its callers, where its arguments become constants.

    Like those of `compiled_without_allocation`, it may make no array.
    """
    return cast("Function", numba.njit(forceinline=True, _nrt=False, **_SETTINGS)(function))


def new_record(layout: np.dtype[np.void]) -> Record:
    """A zeroed record. Made in Python: in compiled code it would outlive its array."""
    space = np.zeros(layout.itemsize + CACHE_LINE, np.uint8)
    start = -space.ctypes.data % CACHE_LINE
    return space[start : start + layout.itemsize].view(layout)[0]
