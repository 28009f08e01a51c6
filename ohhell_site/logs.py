import logging
import re

from gunicorn.glogging import Logger

SECRET = re.compile(r"[0-9a-f]{24,}", re.IGNORECASE)
"""Every private link and player token is 32 hex digits. A mangled one is nearly as private."""


class DiscreetFormatter(logging.Formatter):
    """Blanks tokens wherever they turn up: in a path, a message or a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub("[hidden]", super().format(record))


class WithoutAccessLog(Logger):  # type: ignore[misc]
    """Given any logging settings, gunicorn would format a line for each request and drop it."""

    access_log_enabled = False
