"""Every published margin. Finished rows are kept in runs/, so a stopped run carries on."""

import json
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from typing import Any, NamedTuple

from game.engine import Options

from .arena import measure

CHECKPOINT = Path("runs/strength.json")


class Row(NamedTuple):
    challenger: str
    resident: str
    options: dict[str, Any] = {}
    within: float = 4.0
    matches: int | None = None


OTHER_TABLES: list[dict[str, Any]] = [
    *({"players": players} for players in (3, 5, 6, 7)),
    {"scoring": "exact"},
    {"hook": False},
]
HOUSE_RULES: list[dict[str, Any]] = [
    *({"scoring": scoring} for scoring in ("romanian", "rikiki", "podrida")),
    {"trump": "rotating"},
    {"trump": "spades"},
    {"sequence": "up-down", "largest_hand": 5},
]
OWN_SCORING = {"per_trick_made": 2, "zero_bonus": 5, "zero_adds_hand_size": True, "flat_penalty": 5}
SHORT_MATCHES: list[tuple[dict[str, Any], int]] = [
    ({"scoring": "squared", "sequence": "down"}, 8),
    ({"scoring": OWN_SCORING, "sequence": "down"}, 8),
    ({"hands": [13, 12, 13]}, 10),
    ({"sequence": "down-ones-up", "largest_hand": 5}, 10),
    ({"sequence": "romanian", "scoring": "romanian"}, 8),
    ({"trump": "hearts", "sequence": "down"}, 8),
    ({"trump": "rotating", "rotation": ["clubs", "none"], "sequence": "down"}, 8),
    ({"no_trump_in_largest": True, "hands": [8, 7, 8, 7, 8]}, 10),
    ({"must_trump": True, "sequence": "down"}, 8),
    ({"hook_from": 4, "largest_hand": 5}, 10),
    ({"bidding": "simultaneous", "sequence": "down"}, 8),
    ({"forehead": True, "hands": [1] * 10}, 50),
]
"""More house rules, each with Expert's number of matches. Standard plays ten times as many."""
SHORT_ROWS = [
    Row(challenger, resident, options, matches=matches * times)
    for options, matches in SHORT_MATCHES
    for challenger, resident, times in (("expert", "standard", 1), ("standard", "easy", 10))
]
WITHOUT_INFERENCE = 'expert:{"random_move_rate": 1.0}'
ROWS = [
    Row("expert", "honest-ismcts", within=2.2),
    Row("expert", "sampler", within=3),
    *(Row(name, table) for table in ("standard", "easy") for name in ("expert", "sampler")),
    Row("standard", "easy"),
    Row("standard", "sampler"),
    *(Row("expert", "sampler", options) for options in OTHER_TABLES),
    Row("policy", "sampler", within=3),
    Row(WITHOUT_INFERENCE, "sampler", within=3),
    Row("forgetful-expert", "sampler", within=3),
    *(Row("expert", "standard", options, within=12) for options in HOUSE_RULES),
    *(Row("standard", "easy", options) for options in HOUSE_RULES),
    *SHORT_ROWS,
]


def _line(row: Row) -> str:
    margin = measure(
        row.challenger, row.resident, Options(**row.options), row.within, matches=row.matches
    )
    return f"{row.challenger} at a table of {row.resident} {row.options or ''}: {margin}"


def run() -> Iterator[str]:
    CHECKPOINT.parent.mkdir(exist_ok=True)
    done = json.loads(CHECKPOINT.read_text()) if CHECKPOINT.exists() else {}
    yield from done.values()
    with ProcessPoolExecutor(2) as pool:
        jobs = {pool.submit(_line, row): repr(row) for row in ROWS if repr(row) not in done}
        for job in as_completed(jobs):
            done[jobs[job]] = job.result()
            CHECKPOINT.write_text(json.dumps(done))
            yield job.result()
    CHECKPOINT.unlink()
