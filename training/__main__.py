"""Rebuild Expert's weights: `make train`. A stopped run carries on from its folder in runs/."""

import argparse
import pickle
import shutil
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.engine import Options
from game.engine.bots.expert.deals import Random
from game.engine.bots.expert.network import (
    POLICY,
    RIVALS,
    STRANGER,
    TREE_SEARCH,
    WEIGHTS_FILE,
    Networks,
    design,
)
from game.engine.compiled import Record

from .examples import EXAMPLE, peekers_rounds, policy_rounds, teachers_rounds
from .imitation import Course, add_stranger, train_rivals
from .learner import Learner
from .rounds import draw_company, draw_terms
from .selfplay import THREADS, Season, train_policy

PRECISION = 512
"""Weights are stored to one part in this many, so that they compress."""
QUICK_COURSE = Course(design(64, 48, 24, styles=5), rounds_a_step=128, decay=0.35)
FULL_COURSE = Course(RIVALS, rounds_a_step=1024, decay=0.2)
PEEKERS_COURSE = Course(RIVALS, rounds_a_step=128, decay=0.3, rate=0.005)


class Recipe(NamedTuple):
    seed: int = 1
    batches: int = 256
    """Of the teachers' rounds."""
    varied_batches: int = 112
    """Those played under any rules. The rest are under the usual ones."""
    first_batches: int = 32
    """Those that teach the policy's sparring partners, who need less polish."""
    peekers_batches: int = 24
    rounds_a_batch: int = 1000
    passes: int = 14
    """Over the teachers' rounds, which are slow to come by."""
    peekers_passes: int = 3
    steps: int = 20_000
    policy_rounds: int = 400_000
    finishing_steps: int = 36_000


def rebuild(recipe: Recipe, folder: Path, out: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rivals = _kept(folder / "rivals.npy", partial(_first_generation, recipe, folder))[0]
    random = np.random.default_rng([recipe.seed, 2])
    peekers = _train_peekers(recipe, folder, rivals, random)
    start = _load(folder / "policy.pickle").weights
    learner = Learner(POLICY, recipe.finishing_steps, 2.2e-3, 0.05, random, start)
    season = Season(rivals, peekers, draw_company, entropy_bonus=(0.03, 0.022, 0.012))
    policy = _train_with_checkpoints(learner, season, recipe.seed, folder / "finishing.pickle")
    save_weights(Networks(policy, rivals, peekers), out)


def _first_generation(recipe: Recipe, folder: Path) -> Record:
    """The rival model, and in `folder` the first policy, which is one of its styles."""
    batches = _in_parallel(partial(_teachers_batch, recipe, folder), recipe.batches)
    random = np.random.default_rng(recipe.seed)
    examples = np.concatenate(batches[: recipe.first_batches] * recipe.passes, dtype=EXAMPLE)
    partners, _ = train_rivals(examples, QUICK_COURSE, random)
    learner = Learner(POLICY, recipe.steps, rate=3e-3, decay=0.06, random=random)
    season = Season(partners, partners, draw_terms, entropy_bonus=(0.07, 0.03, 0.012))
    policy = _train_with_checkpoints(learner, season, recipe.seed, folder / "policy.pickle")

    own = policy_rounds(policy, recipe.policy_rounds, random)
    examples = np.concatenate([*batches * recipe.passes, own], dtype=EXAMPLE)
    rivals, losses = train_rivals(examples, FULL_COURSE, random)
    print("the rival model's log loss in each style:", losses[:STRANGER].round(3))
    add_stranger(rivals)
    return np.array([rivals])


def _train_peekers(recipe: Recipe, folder: Path, rivals: Record, random: Random) -> Record:
    batches = _in_parallel(partial(_peekers_batch, recipe, folder), recipe.peekers_batches)
    examples = np.concatenate(batches * recipe.peekers_passes, dtype=EXAMPLE)
    peekers, _ = train_rivals(examples, PEEKERS_COURSE, random, start=rivals)
    peekers["preference"] = peekers["preference"][TREE_SEARCH]  # the only style that it has seen
    return peekers


def _teachers_batch(recipe: Recipe, folder: Path, index: int) -> Record:
    rules = None if index < recipe.varied_batches else Options()
    play = partial(teachers_rounds, f"{recipe.seed} {index}", recipe.rounds_a_batch, rules)
    return _kept(folder / f"examples-{index}.npy", play)


def _peekers_batch(recipe: Recipe, folder: Path, index: int) -> Record:
    play = partial(peekers_rounds, f"{recipe.seed} peekers {index}", recipe.rounds_a_batch)
    return _kept(folder / f"peekers-{index}.npy", play)


def _in_parallel(make_batch: Callable[[int], Record], batches: int) -> list[Record]:
    with ProcessPoolExecutor(THREADS) as pool:
        return list(pool.map(make_batch, range(batches)))


def _kept(path: Path, make: Callable[[], Record]) -> Record:
    if not path.exists():
        np.save(path, make())
    return np.load(path)


def _load(checkpoint: Path) -> Learner:
    learner: Learner = pickle.loads(checkpoint.read_bytes())
    return learner


def _train_with_checkpoints(learner: Learner, season: Season, seed: int, path: Path) -> Record:
    started = time.monotonic()
    if path.exists():
        learner = _load(path)
    while learner.step < learner.steps:
        score = train_policy(learner, season, seed, until=min(learner.steps, learner.step + 500))
        path.write_bytes(pickle.dumps(learner))
        elapsed = time.monotonic() - started
        print(f"step {learner.step}  score {score:.4f}  {elapsed:.0f} s", flush=True)
    return learner.weights


def save_weights(networks: Networks, path: Path) -> None:
    layers = {
        f"{name}.{layer}": (np.round(weights[layer] * PRECISION) / PRECISION).astype(np.float16)
        for name, weights in networks._asdict().items()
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
