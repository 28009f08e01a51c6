"""Rebuild Expert's weights by self-play: `make train`."""

import argparse
import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.engine.search.compiled import Floats, Record, compiled
from game.engine.search.network import MISSES, NETWORK, WEIGHTS_FILE
from game.engine.search.table import MAX_HAND

from .gradients import gradient_of
from .selfplay import play

THREADS = 2  # part of the recipe: each has its own random stream
CHOICES_A_STEP = 6144
PEAK_RATE = 1.5e-3
ENTROPY_BONUS = (0.03, 0.008)  # at the start and at the end
LAYERS = NETWORK.names or ()


@dataclass
class Run:
    """Everything that a checkpoint needs to carry on."""

    weights: Record
    momentum: Floats
    variance: Floats
    step: int = 0


def fresh_run(seed: int) -> Run:
    random = np.random.default_rng(seed)
    weights = np.zeros(1, NETWORK)
    network = weights[0]
    for layer in ("context", "judge", "outlook"):
        shape = network[layer].shape
        network[layer] = random.normal(0, (1 / shape[0]) ** 0.5, shape)
    # Rows start at zero, so that facts which never come up stay out of the stored file.
    for layer in ("trunk_bias", "context_bias", "preference", "forecast"):
        network[layer] = random.normal(0, 0.05, network[layer].shape)
    network["forecast_bias"][:MISSES] = -abs(np.arange(MISSES) - MAX_HAND)
    flat = weights.view(np.float32)
    return Run(weights, np.zeros_like(flat), np.zeros_like(flat))


@compiled
def _adam(
    weights: Floats, first: Floats, second: Floats, momentum: Floats, variance: Floats, rate: float
) -> None:
    single = np.float32
    for i in range(len(weights)):
        slope = first[i] + second[i]
        momentum[i] += single(0.1) * (slope - momentum[i])
        variance[i] += single(0.002) * (slope * slope - variance[i])
        weights[i] -= single(rate) * momentum[i] / (np.sqrt(variance[i]) + single(1e-2))


def train(run: Run, seed: int, steps: int, until: int) -> float:
    """Advance `run` to step `until` of `steps`, and return the mean score a choice led to."""
    values = []

    def learn(thread: int) -> Floats:
        random = np.random.default_rng([seed, run.step, thread])
        choices = play(run.weights[0], CHOICES_A_STEP // THREADS, random)
        values.append(choices["value"][choices["bidding"]].mean())
        bonus = float(np.interp(run.step, (0, 0.8 * steps), ENTROPY_BONUS))
        gradient: Floats = gradient_of(run.weights[0], choices, bonus)[1].view(np.float32)
        return gradient

    with ThreadPoolExecutor(THREADS) as pool:
        while run.step < until:
            first, second = pool.map(learn, range(THREADS))
            run.step += 1
            rate = PEAK_RATE * min(run.step / 500, 1.005 - run.step / steps)
            _adam(run.weights.view(np.float32), first, second, run.momentum, run.variance, rate)
    return float(np.mean(values))


def save_weights(run: Run, path: Path) -> None:
    network = run.weights[0]
    np.savez_compressed(path, **{name: network[name].astype(np.float16) for name in LAYERS})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=45_000)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    args = parser.parse_args()

    checkpoint = Path(f"runs/training-{args.seed}-{args.steps}.pickle")
    checkpoint.parent.mkdir(exist_ok=True)
    run = pickle.loads(checkpoint.read_bytes()) if checkpoint.exists() else fresh_run(args.seed)
    started = time.monotonic()
    while run.step < args.steps:
        value = train(run, args.seed, args.steps, until=min(args.steps, run.step + 1000))
        checkpoint.write_bytes(pickle.dumps(run))
        save_weights(run, checkpoint.with_suffix(".npz"))
        print(f"step {run.step}  value {value:.4f}  {time.monotonic() - started:.0f} s", flush=True)
    save_weights(run, args.out)
    checkpoint.unlink()


if __name__ == "__main__":
    main()
