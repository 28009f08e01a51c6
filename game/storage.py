"""Writes that a page can do without."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError

logger = logging.getLogger(__name__)


@contextmanager
def optional_write() -> Iterator[None]:
    """For bookkeeping during a read, which must work while nothing can be saved."""
    try:
        yield
    except DatabaseError as error:
        logger.warning("An optional write was dropped: %s", error)
