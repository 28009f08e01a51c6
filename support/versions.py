"""The project as it stood at an earlier commit, to measure beside.

Run as a script, this answers for one version's Expert. So it uses only names that all of them have.
"""

import atexit
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from game import engine
from game.engine import Move, Round, View

ROOT = Path(__file__).resolve().parents[1]
BASELINE = "15682f1"
"""The commit that the site and Expert are measured beside."""
WORKING_TREE = "."


def checkout(commit: str) -> Path:
    """Taken from git's history, and kept in `runs/`."""
    if commit == WORKING_TREE:
        return ROOT
    folder = ROOT / "runs" / commit
    if not folder.exists():
        files = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        folder.mkdir(parents=True)
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
    return folder


@dataclass(frozen=True)
class ExpertAt:
    """In a process of its own: when two copies of the engine share one, one runs at half speed."""

    commit: str
    seed: int
    earlier: Sequence[Round] = ()

    def choose(self, view: View) -> Move:
        return self.timed_choice(view)[0]

    def timed_choice(self, view: View) -> tuple[Move, float]:
        """With the seconds of processor that it took."""
        process = _process_for(self.commit)
        assert process.stdin
        assert process.stdout
        question = view, self.seed, self.earlier[-engine.REMEMBERED_ROUNDS :]
        pickle.dump(question, process.stdin)
        process.stdin.flush()
        move, seconds = pickle.load(process.stdout)
        return engine.parse_move(move), seconds


@cache
def _process_for(commit: str) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-P", __file__],
        env=os.environ | {"PYTHONPATH": str(checkout(commit))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    atexit.register(process.communicate)
    return process


class _ByPublicName(pickle.Unpickler):
    """The engine's modules have moved between versions."""

    def find_class(self, module: str, name: str) -> Any:
        return getattr(engine, name)


def _answer() -> None:
    engine.warm_up()
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        view, seed, earlier = _ByPublicName(sys.stdin.buffer).load()
        started = time.process_time()
        move = engine.make_bot("expert", seed, earlier).choose(view)
        pickle.dump((str(move), time.process_time() - started), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _answer()
