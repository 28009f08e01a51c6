from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.utils.translation import get_language

MOST_KEPT = 4000
"""Of each function's results, in each worker."""

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def cache_by_language(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """`functools.lru_cache` for a function whose result has words in it."""

    @lru_cache(MOST_KEPT)
    def in_language(_language: str | None, /, *args: Any, **kwargs: Any) -> Result:
        return function(*args, **kwargs)

    @wraps(function)
    def cached(*args: Any, **kwargs: Any) -> Result:
        return in_language(get_language(), *args, **kwargs)

    return cached
