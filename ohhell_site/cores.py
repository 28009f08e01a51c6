"""Each worker keeps to its own share of the processor's cores.

A worker's threads take turns in one interpreter. Left to roam, they wake each other on another
core at every system call, which at busy tables costs as much as the work itself.
"""

import os
import sys
from collections.abc import Collection, Sequence
from typing import Any


def share_of(cores: Collection[int], workers: int, taken: Sequence[set[int]]) -> set[int]:
    """For a new worker, the share that the fewest of the running workers have `taken`."""
    count = min(workers, len(cores))
    return min((set(sorted(cores)[first::count]) for first in range(count)), key=taken.count)


def choose(arbiter: Any, worker: Any) -> None:
    """gunicorn's `pre_fork` hook."""
    if sys.platform == "linux":
        taken = [each.cores for each in arbiter.WORKERS.values()]
        worker.cores = share_of(os.sched_getaffinity(0), arbiter.num_workers, taken)


def keep_to_them(_arbiter: Any, worker: Any) -> None:
    """gunicorn's `post_fork` hook. The threads that the worker starts inherit its share."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, worker.cores)
