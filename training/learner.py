"""A network in training, and the optimiser that moves its weights."""

import numpy as np

from game.engine.bots.expert.deals import Random
from game.engine.bots.expert.network import MISSES, Design
from game.engine.bots.expert.table import MAX_HAND
from game.engine.compiled import Floats, Record, compiled

DENSE_LAYERS = ("context", "judge", "outlook")
WARM_UP_STEPS = 200


class Learner:
    """Adam for the rows of facts, and Muon for the dense layers, which keeps more units alive."""

    def __init__(
        self,
        design: Design,
        steps: int,
        rate: float,
        decay: float,
        random: Random,
        start: Record | None = None,
    ) -> None:
        self.steps, self.rate, self.decay = steps, rate, decay
        self.step = 0
        self.layers = design.weights.names or ()
        self.state = np.zeros(3, design.weights)  # weights, momentum and variance
        if start is None:
            self._scatter(random)
        else:
            self.state[0] = start

    def _scatter(self, random: Random) -> None:
        # Rows start at zero, so that facts which never come up stay out of the stored file.
        for layer in self.layers:
            values = self.weights[layer]
            if layer in DENSE_LAYERS:
                values[:] = random.normal(0, values.shape[-2] ** -0.5, values.shape[-2:])
            elif layer in ("trunk_bias", "context_bias", "preference", "forecast"):
                values[:] = random.normal(0.05 * (layer == "trunk_bias"), 0.05, values.shape)
            elif layer == "forecast_bias":
                values[:MISSES] = -abs(np.arange(MISSES) - MAX_HAND)

    @property
    def weights(self) -> Record:
        return self.state[0]

    def descend(self, gradients: Record) -> None:
        """Take one step down the sum of `gradients`, and zero them."""
        self.step += 1
        rate = self.rate * min(self.step / WARM_UP_STEPS, 1.005 - self.step / self.steps)
        for layer in self.layers:
            weights, momentum, variance = self.state[layer]
            slope = gradients[layer].sum(axis=0)
            if not layer.endswith("bias"):
                weights *= 1 - rate * self.decay
            if layer in DENSE_LAYERS:
                momentum += 0.05 * (slope - momentum)
                weights -= 0.2 * rate * weights.shape[-2] ** 0.5 * _orthogonalised(momentum)
            else:
                _adam(weights.ravel(), slope.ravel(), momentum.ravel(), variance.ravel(), rate)
        gradients.view(np.float32).fill(0)


@compiled
def _adam(weights: Floats, slope: Floats, momentum: Floats, variance: Floats, rate: float) -> None:
    single = np.float32
    for i in range(len(weights)):
        momentum[i] += single(0.1) * (slope[i] - momentum[i])
        variance[i] += single(0.002) * (slope[i] * slope[i] - variance[i])
        weights[i] -= single(rate) * momentum[i] / (np.sqrt(variance[i]) + single(0.05))


def _orthogonalised(matrix: Floats) -> Floats:
    """Push every singular value toward one, by Muon's Newton–Schulz iteration."""
    result: Floats = matrix / (np.linalg.norm(matrix, axis=(-2, -1), keepdims=True) + 1e-9)
    for _ in range(4):
        square = result.swapaxes(-2, -1) @ result
        result = 3.4445 * result + result @ (2.0315 * square @ square - 4.775 * square)
    return result
