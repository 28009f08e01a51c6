"""A network in training, and the optimiser that moves its weights."""

import numpy as np

from game.engine.bots.compiled.jit import Floats, Record, compiled
from game.engine.bots.compiled.state import MAX_HAND
from game.engine.bots.expert.deals import Random
from game.engine.bots.expert.network import Architecture

from .value_head import MISSES

DENSE_LAYERS = ("context", "head", "value_hidden")
WARM_UP_STEPS = 200


class Optimizer:
    """Adam for the embeddings, and Muon for the dense layers, which keeps more units alive."""

    def __init__(
        self, architecture: Architecture, steps: int, rate: float, decay: float, random: Random
    ) -> None:
        self.steps, self.rate, self.decay = steps, rate, decay
        self.step = 0
        self.layers = architecture.weights.names or ()
        self.state = np.zeros(3, architecture.weights)  # weights, momentum and variance
        self._initialise(random)

    def _initialise(self, random: Random) -> None:
        # Rows start at zero, so that features which never come up stay out of the stored file.
        for layer in self.layers:
            values = self.weights[layer]
            if layer in DENSE_LAYERS:
                values[:] = random.normal(0, values.shape[-2] ** -0.5, values.shape[-2:])
            elif layer in ("trunk_bias", "context_bias", "output", "value_output"):
                values[:] = random.normal(0.05 * (layer == "trunk_bias"), 0.05, values.shape)
            elif layer == "value_output_bias":
                values[:MISSES] = -abs(np.arange(MISSES) - MAX_HAND)

    @property
    def weights(self) -> Record:
        return self.state[0]

    def apply_gradients(self, d_weights: Record) -> None:
        """Take one step down the sum of `d_weights`, and zero them."""
        self.step += 1
        rate = self.rate * min(self.step / WARM_UP_STEPS, 1.005 - self.step / self.steps)
        for layer in self.layers:
            weights, momentum, variance = self.state[layer]
            gradient = d_weights[layer].sum(axis=0)
            if not layer.endswith("bias"):
                weights *= 1 - rate * self.decay
            if layer in DENSE_LAYERS:
                momentum += 0.05 * (gradient - momentum)
                weights -= 0.2 * rate * weights.shape[-2] ** 0.5 * _orthogonalised(momentum)
            else:
                _adam(weights.ravel(), gradient.ravel(), momentum.ravel(), variance.ravel(), rate)
        d_weights.view(np.float32).fill(0)


@compiled
def _adam(
    weights: Floats, gradient: Floats, momentum: Floats, variance: Floats, rate: float
) -> None:
    single = np.float32
    for i in range(len(weights)):
        momentum[i] += single(0.1) * (gradient[i] - momentum[i])
        variance[i] += single(0.002) * (gradient[i] * gradient[i] - variance[i])
        weights[i] -= single(rate) * momentum[i] / (np.sqrt(variance[i]) + single(0.05))


def _orthogonalised(matrix: Floats) -> Floats:
    """Push every singular value toward one, by Muon's Newton–Schulz iteration."""
    result: Floats = matrix / (np.linalg.norm(matrix, axis=(-2, -1), keepdims=True) + 1e-9)
    for _ in range(4):
        square = result.swapaxes(-2, -1) @ result
        result = 3.4445 * result + result @ (2.0315 * square @ square - 4.775 * square)
    return result
