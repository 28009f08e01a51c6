import os

import pytest
from hypothesis import HealthCheck, settings

from support.postgres import new_database
from support.server import Server

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def new_server(tmp_path_factory):
    """Makes a gunicorn site with its own empty database, of the kind that is being tested."""

    def make(**options):
        if url := os.environ.get("DATABASE_URL"):
            options.setdefault("DATABASE_URL", new_database(url))
        return Server(tmp_path_factory.mktemp("site"), **options)

    return make


@pytest.fixture(scope="session")
def site(new_server):
    with new_server() as server:
        yield server
