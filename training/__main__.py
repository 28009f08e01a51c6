"""Rebuild Expert's weights: `make train`. A stopped run carries on from its folder in runs/."""

import argparse
import pickle
import shutil
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.engine import Options
from game.engine.search.compiled import Record
from game.engine.search.network import POLICY, RIVALS, STRANGER, WEIGHTS_FILE, design

from .examples import EXAMPLE, policy_rounds, teachers_rounds
from .imitation import Course, add_stranger, train_rivals
from .learner import Learner
from .selfplay import THREADS, train_policy

PRECISION = 512
"""Weights are stored to one part in this many, so that they compress."""
QUICK_COURSE = Course(design(64, 48, 24, styles=5), rounds_a_step=128, decay=0.35)
FULL_COURSE = Course(RIVALS, rounds_a_step=1024, decay=0.2)


class Recipe(NamedTuple):
    seed: int = 1
    batches: int = 256
    """Of the teachers' rounds."""
    varied_batches: int = 112
    """Those played under any rules. The rest are under the usual ones."""
    first_batches: int = 32
    """Those that teach the policy's sparring partners, who need less polish."""
    rounds_a_batch: int = 1000
    passes: int = 14
    """Over the teachers' rounds, which are slow to come by."""
    steps: int = 20_000
    policy_rounds: int = 400_000


def rebuild(recipe: Recipe, folder: Path, out: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(THREADS) as pool:
        batches = list(pool.map(partial(_teachers_batch, recipe, folder), range(recipe.batches)))
    random = np.random.default_rng(recipe.seed)
    examples = np.concatenate(batches[: recipe.first_batches] * recipe.passes, dtype=EXAMPLE)
    sparring_partners, _ = train_rivals(examples, QUICK_COURSE, random)
    learner = Learner(POLICY, recipe.steps, rate=3e-3, decay=0.06, random=random)
    policy = _train_with_checkpoints(learner, sparring_partners, recipe.seed, folder)

    own = policy_rounds(policy, recipe.policy_rounds, random)
    examples = np.concatenate([*batches * recipe.passes, own], dtype=EXAMPLE)
    rivals, losses = train_rivals(examples, FULL_COURSE, random)
    print("the rival model's log loss in each style:", losses[:STRANGER].round(3))
    add_stranger(rivals)
    save_weights({"policy": policy, "rivals": rivals}, out)


def _teachers_batch(recipe: Recipe, folder: Path, index: int) -> Record:
    path = folder / f"examples-{index}.npy"
    if not path.exists():
        rules = None if index < recipe.varied_batches else Options()
        np.save(path, teachers_rounds(f"{recipe.seed} {index}", recipe.rounds_a_batch, rules))
    return np.load(path)


def _train_with_checkpoints(learner: Learner, rivals: Record, seed: int, folder: Path) -> Record:
    checkpoint, started = folder / "policy.pickle", time.monotonic()
    if checkpoint.exists():
        learner = pickle.loads(checkpoint.read_bytes())
    while learner.step < learner.steps:
        score = train_policy(learner, rivals, seed, until=min(learner.steps, learner.step + 500))
        checkpoint.write_bytes(pickle.dumps(learner))
        elapsed = time.monotonic() - started
        print(f"step {learner.step}  score {score:.4f}  {elapsed:.0f} s", flush=True)
    return learner.weights


def save_weights(networks: dict[str, Record], path: Path) -> None:
    layers = {
        f"{name}.{layer}": (np.round(weights[layer] * PRECISION) / PRECISION).astype(np.float16)
        for name, weights in networks.items()
        for layer in weights.dtype.names
    }
    np.savez_compressed(path, **layers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=Recipe().seed)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    args = parser.parse_args()
    folder = Path(f"runs/training-{args.seed}")
    rebuild(Recipe(args.seed), folder, args.out)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
