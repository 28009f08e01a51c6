"""Rebuild Expert's weights: `make train`. A stopped run carries on from its folder in runs/."""

import argparse
import pickle
import shutil
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.engine.bots.compiled.jit import Record
from game.engine.bots.expert.network import (
    POLICY,
    RIVALS,
    UNKNOWN_STYLE,
    WEIGHTS_FILE,
    Networks,
)

from .examples import EXAMPLE, bots_rounds, policy_rounds, teachers
from .imitation import ImitationConfig, add_unknown_style, train_rivals
from .optimizer import Optimizer
from .rounds import draw_setups
from .selfplay import THREADS, SelfPlayConfig, train_policy
from .value_head import POLICY_WITH_VALUE

PRECISION = 512
"""Weights are stored to one part in this many, so that they compress."""
RIVAL_MODEL = ImitationConfig(RIVALS, rounds_a_step=1024, decay=0.2)


class TrainingConfig(NamedTuple):
    seed: int = 1
    batches: int = 256
    """Of the teachers' rounds."""
    rounds_a_batch: int = 1000
    passes: int = 14
    """Over the teachers' rounds, which are slow to come by."""
    steps: int = 50_000
    policy_rounds: int = 800_000

    def shrunk(self, times: int) -> "TrainingConfig":
        """The same plan, with that many times fewer rounds at every stage."""
        sizes = {name: getattr(self, name) for name in ("batches", "steps", "policy_rounds")}
        return self._replace(**{name: ceil(size / times) for name, size in sizes.items()})


def rebuild(plan: TrainingConfig, folder: Path, out: Path) -> None:
    """The policy learns against a model of the teachers, and then joins them as a style."""
    folder.mkdir(parents=True, exist_ok=True)
    taught = _in_parallel(partial(_teachers_batch, plan, folder), plan.batches) * plan.passes
    opponents = _cached(folder / "opponents.npy", partial(_rival_model, taught, plan.seed))[0]

    random = np.random.default_rng([plan.seed, 1])
    optimizer = Optimizer(POLICY_WITH_VALUE, plan.steps, rate=3e-3, decay=0.05, random=random)
    config = SelfPlayConfig(opponents, entropy_bonus=(0.06, 0.022, 0.009))
    policy = train_with_checkpoints(optimizer, config, plan.seed, folder / "policy.pickle")

    own = policy_rounds(policy, draw_setups(plan.policy_rounds, random), random)
    save_weights(Networks(policy, _rival_model([*taught, own], plan.seed)[0]), out)


def _rival_model(batches: list[Record], seed: int) -> Record:
    examples = np.concatenate(batches, dtype=EXAMPLE)
    rivals, losses = train_rivals(examples, RIVAL_MODEL, np.random.default_rng([seed, 2]))
    print("the rival model's log loss in each style:", losses[:UNKNOWN_STYLE].round(3))
    add_unknown_style(rivals)
    return np.array([rivals])


def _teachers_batch(plan: TrainingConfig, folder: Path, index: int) -> Record:
    random = np.random.default_rng([plan.seed, 3, index])
    setups = draw_setups(plan.rounds_a_batch, random)
    play = partial(bots_rounds, teachers(plan.seed), setups, random)
    return _cached(folder / f"examples-{index}.npy", play)


def _in_parallel(make_batch: Callable[[int], Record], batches: int) -> list[Record]:
    with ProcessPoolExecutor(THREADS) as pool:
        return list(pool.map(make_batch, range(batches)))


def _cached(path: Path, make: Callable[[], Record]) -> Record:
    if not path.exists():
        np.save(path, make())
    return np.load(path)


def train_with_checkpoints(
    optimizer: Optimizer, config: SelfPlayConfig, seed: int, path: Path
) -> Record:
    started = time.monotonic()
    if path.exists():
        optimizer = pickle.loads(path.read_bytes())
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
    parser.add_argument(
        "--shrink", type=int, default=1, metavar="N", help="a trial, on N times fewer rounds"
    )
    args = parser.parse_args()
    if args.shrink < 1:
        parser.error("--shrink must be 1 or more")
    if args.shrink > 1 and args.out == WEIGHTS_FILE:
        parser.error("a trial needs --out, so that it does not replace the shipped weights")
    folder = Path(f"runs/training-{args.seed}-{args.shrink}")
    rebuild(TrainingConfig(args.seed).shrunk(args.shrink), folder, args.out)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
