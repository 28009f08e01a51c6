"""The site's own settings, on a scratch data folder."""

import os
import tempfile

_scratch = tempfile.TemporaryDirectory(prefix="ohhell-tests-")
os.environ["OHHELL_DATA"] = _scratch.name

from ohhell_site.settings import *  # noqa: E402, F403
from ohhell_site.settings import DATA_DIR, DATABASES, STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in use: threads cannot share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
