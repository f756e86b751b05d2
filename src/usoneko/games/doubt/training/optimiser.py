"""Muon for the hidden layers and Adam for the outputs, both scaled to the same size of step."""

import numpy as np

from usoneko.games.doubt.engine.layout import Floats
from usoneko.games.doubt.engine.network.model import Network

_ORTHOGONALISED = ("piece1", "context1", "spread", "piece2", "context2")
_MOMENTUM, _SQUARE_MOMENTUM = 0.9, 0.995
_WEIGHT_DECAY = 0.01


def _orthogonalise(matrix: Floats) -> Floats:
    """Bring every singular value near 1, by Newton-Schulz steps with Muon's coefficients."""
    tall = matrix.shape[0] > matrix.shape[1]
    wide: Floats = (matrix.T if tall else matrix) / (float(np.linalg.norm(matrix)) + 1e-12)
    for _ in range(5):
        gram = wide @ wide.T
        wide = 3.4445 * wide + (2.0315 * gram @ gram - 4.775 * gram) @ wide
    return wide.T if tall else wide


class Optimiser:
    def __init__(self, network: Network) -> None:
        self.means = {name: np.zeros_like(values) for name, values in network.weights.items()}
        self.squares = {name: np.zeros_like(values) for name, values in network.weights.items()}
        self.steps = 0

    def step(self, network: Network, gradients: dict[str, Floats], rate: float) -> None:
        self.steps += 1
        for name, gradient in gradients.items():
            weights, mean, square = network.weights[name], self.means[name], self.squares[name]
            mean += (1 - _MOMENTUM) * (gradient - mean)
            if name in _ORTHOGONALISED:
                change = _orthogonalise(mean) * (0.2 * max(mean.shape) ** 0.5)
            else:
                square += (1 - _SQUARE_MOMENTUM) * (gradient * gradient - square)
                change = mean / (np.sqrt(square / (1 - _SQUARE_MOMENTUM**self.steps)) + 1e-8)
            weights -= rate * (change + _WEIGHT_DECAY * weights)
