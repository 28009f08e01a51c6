from functools import cache
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage

IMPORT = (r'(?P<matched> from "(?P<url>\./[\w/]+\.js)";)', ' from "%(url)s";')


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also puts hashed names into the site's `import` statements, so none meets a stale file.

    Django's own option for that covers every script, and fails on one of htmx's.
    """

    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("js/*.js", [IMPORT]))
    max_post_process_passes = 10  # one for each link in the longest chain of imports

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.url = cache(super().url)  # a page asks for about twenty
