"""Sharing the processor between moves, Expert and the coach."""

import math
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

BUSY_SHARE = 0.3
"""The worker is busy once it has lately used this share of a core."""
MEMORY_SECONDS = 3.0

_lock = threading.Lock()
_share, _sampled_at, _sampled_cpu = 0.0, 0.0, 0.0


if sys.platform == "linux":
    _ALL_CORES = os.sched_getaffinity(0)  # read before the server gives each worker its share


@contextmanager
def on_any_core() -> Iterator[None]:
    """Expert thinks outside the interpreter's lock, so it need not queue for its worker's cores."""
    if sys.platform != "linux":
        yield
        return
    own = os.sched_getaffinity(0)
    os.sched_setaffinity(0, _ALL_CORES)
    try:
        yield
    finally:
        os.sched_setaffinity(0, own)


def lower_priority() -> None:
    """Make this thread give way to the others."""
    if sys.platform == "linux":  # elsewhere, niceness belongs to the whole process
        os.nice(10)
        os.sched_setaffinity(0, _ALL_CORES)


def is_busy() -> bool:
    """By a moving average of this worker's use of the processor, which asking brings up to date."""
    global _share, _sampled_at, _sampled_cpu
    with _lock:
        now, cpu = time.monotonic(), time.process_time()
        if seconds := now - _sampled_at:
            kept = math.exp(-seconds / MEMORY_SECONDS)
            _share = kept * _share + (1 - kept) * (cpu - _sampled_cpu) / seconds
            _sampled_at, _sampled_cpu = now, cpu
        return _share > BUSY_SHARE
