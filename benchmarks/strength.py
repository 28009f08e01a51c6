"""Every published margin. Finished matches are kept in runs/, so a stopped run carries on."""

import json
import shutil
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from game.digests import digest
from game.engine import Options
from support.versions import BASELINE, ROOT, checkout

from .arena import Margin, describe, play

CHECKPOINTS = ROOT / "runs/strength"
BEFORE_HOUSE_RULES = "4210802"
"""The last commit whose networks had not been trained on them."""


class Row(NamedTuple):
    challengers: tuple[str, ...]
    table: str
    matches: int
    options: dict[str, Any] = {}


OWN_SCORING = {"per_trick_made": 2, "zero_bonus": 5, "zero_adds_hand_size": True, "flat_penalty": 5}
STRANGERS = ("open-cards", "hoarder", "careless", "open-cards+hoarder+careless")
RETRAINED_RULES: list[dict[str, Any]] = [
    {"hands": [13, 12, 13]},
    {"must_trump": True, "sequence": "down"},
    {"bidding": "simultaneous", "sequence": "down"},
    {"scoring": "squared", "sequence": "down"},
    {"scoring": OWN_SCORING, "sequence": "down"},
]
OTHER_RULES: list[dict[str, Any]] = [
    *({"players": players, "sequence": "down"} for players in (3, 5, 6, 7)),
    *({"scoring": key, "sequence": "down"} for key in ("exact", "rikiki", "podrida")),
    {"sequence": "romanian", "scoring": "romanian"},
    {"sequence": "down-ones-up", "largest_hand": 5},
    {"hook": False, "sequence": "down"},
    {"hook_from": 4, "largest_hand": 5},
    {"trump": "hearts", "sequence": "down"},
    {"trump": "rotating", "rotation": ["clubs", "none"], "sequence": "down"},
    {"no_trump_in_largest": True, "hands": [8, 7, 8, 7, 8]},
    {"forehead": True, "hands": [1] * 40},
]
BESIDE_BASELINE = ("expert", f"expert@{BASELINE}")
BESIDE_ITSELF = ("expert", f"expert@{BEFORE_HOUSE_RULES}")
GROUPS = [
    [Row(("expert",), f"expert@{BASELINE}", 64)],
    [Row(BESIDE_BASELINE, table, 20) for table in STRANGERS],
    [Row(BESIDE_ITSELF, "standard", 28, rules) for rules in RETRAINED_RULES],
    [Row(("expert", "policy"), "sampler", 32)],
    [Row(("expert", "sampler"), "standard", 20)],
    [Row(("expert", "standard"), "easy", 20)],
    [Row(("expert",), "standard", 8, rules) for rules in OTHER_RULES],
    [Row(("standard",), "easy", 80, rules) for rules in RETRAINED_RULES + OTHER_RULES],
    [Row(("expert",), "honest-ismcts", 12)],
]
"""The numbers of matches are fixed beforehand."""


def _match(row: Row, number: int) -> list[list[float]]:
    stored = CHECKPOINTS / f"{digest(row)}-{number}.json"
    if not stored.exists():
        margins = play(row.challengers, row.table, Options(**row.options), number)
        stored.write_text(json.dumps(margins))
    return list(json.loads(stored.read_text()))


def run() -> Iterator[str]:
    CHECKPOINTS.mkdir(parents=True, exist_ok=True)
    for commit in (BASELINE, BEFORE_HOUSE_RULES):
        checkout(commit)
    with ProcessPoolExecutor(2) as pool:
        for rows in GROUPS:
            jobs = [pool.map(_match, [row] * row.matches, range(row.matches)) for row in rows]
            results = []
            for row, job in zip(rows, jobs, strict=True):
                results.append(np.array(played := list(job)))
                yield f"{row.table} {row.options}: {describe(row.challengers, played)}"
            if len(rows) > 1 and len(rows[0].challengers) == 2:
                leads = np.hstack([each[..., 0] - each[..., 1] for each in results]) / len(rows)
                yield f"the mean lead is {Margin.of(leads)}"
    shutil.rmtree(CHECKPOINTS)
