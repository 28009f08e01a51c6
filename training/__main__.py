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
from game.engine.bots.compiled.jit import Record
from game.engine.bots.expert.network import (
    POLICY,
    RIVALS,
    UNKNOWN_STYLE,
    WEIGHTS_FILE,
    Networks,
    architecture,
)

from .examples import EXAMPLE, policy_rounds, teachers_rounds
from .imitation import ImitationConfig, add_unknown_style, train_rivals
from .optimizer import Optimizer
from .rounds import draw_setups, draw_setups_with_table_style
from .selfplay import THREADS, SelfPlayConfig, train_policy
from .value_head import POLICY_WITH_VALUE

PRECISION = 512
"""Weights are stored to one part in this many, so that they compress."""
FIRST_OPPONENTS = ImitationConfig(architecture(64, 48, 24, styles=5), rounds_a_step=128, decay=0.35)
RIVAL_MODEL = ImitationConfig(RIVALS, rounds_a_step=1024, decay=0.2)


class TrainingConfig(NamedTuple):
    seed: int = 1
    batches: int = 256
    """Of the teachers' rounds."""
    varied_batches: int = 112
    """Those played under any rules. The rest are under the usual ones."""
    first_batches: int = 32
    """Those that teach the policy's first opponents, who need less polish."""
    rounds_a_batch: int = 1000
    passes: int = 14
    """Over the teachers' rounds, which are slow to come by."""
    steps: int = 20_000
    policy_rounds: int = 400_000
    finishing_steps: int = 36_000


def rebuild(plan: TrainingConfig, folder: Path, out: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rivals = _cached(folder / "rivals.npy", partial(_first_generation, plan, folder))[0]
    random = np.random.default_rng([plan.seed, 2])
    start = _load(folder / "policy.pickle").weights
    optimizer = Optimizer(POLICY_WITH_VALUE, plan.finishing_steps, 2.2e-3, 0.05, random, start)
    config = SelfPlayConfig(
        rivals, draw_setups_with_table_style, entropy_bonus=(0.03, 0.022, 0.012)
    )
    policy = _train_with_checkpoints(optimizer, config, plan.seed, folder / "finishing.pickle")
    save_weights(Networks(policy, rivals), out)


def _first_generation(plan: TrainingConfig, folder: Path) -> Record:
    """The rival model, and in `folder` the first policy, which is one of its styles."""
    batches = _in_parallel(partial(_teachers_batch, plan, folder), plan.batches)
    random = np.random.default_rng(plan.seed)
    examples = np.concatenate(batches[: plan.first_batches] * plan.passes, dtype=EXAMPLE)
    opponents, _ = train_rivals(examples, FIRST_OPPONENTS, random)
    optimizer = Optimizer(POLICY_WITH_VALUE, plan.steps, rate=3e-3, decay=0.06, random=random)
    config = SelfPlayConfig(opponents, draw_setups, entropy_bonus=(0.07, 0.03, 0.012))
    policy = _train_with_checkpoints(optimizer, config, plan.seed, folder / "policy.pickle")

    own = policy_rounds(policy, plan.policy_rounds, random)
    examples = np.concatenate([*batches * plan.passes, own], dtype=EXAMPLE)
    rivals, losses = train_rivals(examples, RIVAL_MODEL, random)
    print("the rival model's log loss in each style:", losses[:UNKNOWN_STYLE].round(3))
    add_unknown_style(rivals)
    return np.array([rivals])


def _teachers_batch(plan: TrainingConfig, folder: Path, index: int) -> Record:
    rules = None if index < plan.varied_batches else Options()
    play = partial(teachers_rounds, f"{plan.seed} {index}", plan.rounds_a_batch, rules)
    return _cached(folder / f"examples-{index}.npy", play)


def _in_parallel(make_batch: Callable[[int], Record], batches: int) -> list[Record]:
    with ProcessPoolExecutor(THREADS) as pool:
        return list(pool.map(make_batch, range(batches)))


def _cached(path: Path, make: Callable[[], Record]) -> Record:
    if not path.exists():
        np.save(path, make())
    return np.load(path)


def _load(checkpoint: Path) -> Optimizer:
    optimizer: Optimizer = pickle.loads(checkpoint.read_bytes())
    return optimizer


def _train_with_checkpoints(
    optimizer: Optimizer, config: SelfPlayConfig, seed: int, path: Path
) -> Record:
    started = time.monotonic()
    if path.exists():
        optimizer = _load(path)
    while optimizer.step < optimizer.steps:
        until = min(optimizer.steps, optimizer.step + 500)
        score = train_policy(optimizer, config, seed, until=until)
        path.write_bytes(pickle.dumps(optimizer))
        elapsed = time.monotonic() - started
        print(f"step {optimizer.step}  score {score:.4f}  {elapsed:.0f} s", flush=True)
    return optimizer.weights


def save_weights(networks: Networks, path: Path) -> None:
    """Only the layers that play: the value head is left out."""
    shipped = {"policy": POLICY, "rivals": RIVALS}
    layers = {
        f"{name}.{layer}": (np.round(weights[layer] * PRECISION) / PRECISION).astype(np.float16)
        for name, weights in networks._asdict().items()
        for layer in shipped[name].weights.names or ()
    }
    np.savez_compressed(path, **layers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=TrainingConfig().seed)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    args = parser.parse_args()
    folder = Path(f"runs/training-{args.seed}")
    rebuild(TrainingConfig(args.seed), folder, args.out)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
