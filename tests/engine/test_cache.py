"""The cache of compiled code, tried on a copy of the engine in fresh processes."""

import os
import shutil
import subprocess
import sys

import pytest

from game.engine.bots.compiled import cache
from support.server import ROOT

pytestmark = pytest.mark.slow

# One small function, which calls a law from another file.
FIRST_TO_BID = """
from game.engine import Options, deal
from game.engine.bots.compiled.state import initial_state, start_round
state = initial_state(deal(Options(), 0, 0).view(1))
print(state["to_act"], start_round.stats.cache_hits.total())
"""


@pytest.fixture
def install(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "*.npz")
    shutil.copytree(ROOT / "game/engine", tmp_path / "install/game/engine", ignore=ignored)
    (tmp_path / "install/game/__init__.py").touch()
    return tmp_path / "install"


def first_to_bid_and_cache_hits(install, **environment):
    output = subprocess.check_output(
        [sys.executable, "-B", "-c", FIRST_TO_BID], cwd=install, env=environment
    )
    return tuple(map(int, output.split()))


def test_an_edit_to_any_file_of_the_engine_compiles_afresh(install, tmp_path):
    chosen = {"NUMBA_CACHE_DIR": str(tmp_path / "chosen")}
    assert first_to_bid_and_cache_hits(install, **chosen) == (1, 0)
    assert first_to_bid_and_cache_hits(install, **chosen) == (1, 1)
    laws = install / "game/engine/rules/laws.py"
    laws.write_text(laws.read_text().replace("(seat + places)", "(seat - places)"))
    assert first_to_bid_and_cache_hits(install, **chosen) == (3, 0)
    assert len(list((tmp_path / "chosen").iterdir())) == 1
    assert not list(install.rglob("*.nbi"))


def test_the_bots_work_with_nowhere_to_write(install, tmp_path):
    # A file stands in the way of each folder, since permissions would not stop root.
    for package in (path.parent for path in install.rglob("__init__.py")):
        (package / "__pycache__").touch()
    (blocked := tmp_path / "blocked").touch()
    assert first_to_bid_and_cache_hits(install, HOME=str(blocked), TMPDIR=str(blocked)) == (1, 0)
    assert not list(tmp_path.rglob("*.nbi"))


@pytest.fixture
def folder_in(tmp_path, monkeypatch):
    """The cache folder for a read-only package and no home, given the temporary folder."""
    (package := tmp_path / "package").mkdir()
    (package / "__pycache__").touch()
    for name in ("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"):
        monkeypatch.delenv(name, raising=False)

    def find(temporary):
        monkeypatch.setenv("TMPDIR", str(temporary))
        return cache.cache_folder.__wrapped__(package)

    return find


def new_folder(path, mode):
    path.mkdir()
    path.chmod(mode)
    return path


def test_a_user_with_no_home_gets_a_private_temporary_folder(folder_in, tmp_path):
    shared = new_folder(tmp_path / "shared", 0o1777)
    folder = folder_in(shared)
    assert (folder.parent, folder.stat().st_mode & 0o777) == (shared, 0o700)
    assert folder_in(shared) == folder


def test_a_folder_that_others_could_fill_is_not_used(folder_in, tmp_path):
    shared = new_folder(tmp_path / "shared", 0o1777)
    folder = folder_in(shared)
    folder.chmod(0o777)
    assert folder_in(shared) is None
    folder.rmdir()
    folder.symlink_to(new_folder(tmp_path / "elsewhere", 0o700))
    assert folder_in(shared) is None


def test_a_folder_that_another_user_made_first_is_not_used(folder_in, tmp_path, monkeypatch):
    shared = new_folder(tmp_path / "shared", 0o1777)
    assert folder_in(shared)
    monkeypatch.setattr(cache, "_is_guarded", lambda _: True)
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert folder_in(shared) is None


def test_a_folder_that_others_could_swap_is_not_used(folder_in, tmp_path, monkeypatch, caplog):
    inside = new_folder(new_folder(tmp_path / "open", 0o777) / "inside", 0o700)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(inside))
    assert folder_in(tmp_path).parent == tmp_path
    assert f"NUMBA_CACHE_DIR ({inside}) is not used" in caplog.text
