"""How far a mean over sampled deals may be from the truth."""

from statistics import NormalDist

import numpy as np

from ..compiled.jit import Floats, compiled, inlined
from .deal_sampler import CHAINS


def expected_regret(gap: float, noise: float) -> float:
    """What is lost on average by passing over a move that trails by `gap`, give or take `noise`."""
    lead = NormalDist(-gap, noise)
    return noise**2 * lead.pdf(0) - gap * (1 - lead.cdf(0))


@compiled
def standard_error(values: Floats) -> float:
    """Of the mean over deals. Deals of one chain are alike, so the chains' means count too."""
    by_chain = np.zeros(CHAINS)
    for deal, value in enumerate(values):
        by_chain[deal % CHAINS] += value
    for chain in range(CHAINS):
        by_chain[chain] = by_chain[chain] * CHAINS / len(values)
    return max(_error_of_mean(values), _error_of_mean(by_chain))


@inlined
def _error_of_mean(values: Floats) -> float:
    mean, squares = values.sum() / len(values), 0.0
    for value in values:
        squares += (value - mean) ** 2
    return float((squares / len(values) / (len(values) - 1)) ** 0.5)
