"""Random shifts of the learner's outputs, which make an opponent as strong as it with other habits.

Self-play answers every small change in its own habits at once, so it never meets a large one.
"""

import numpy as np

from usoneko.games.doubt.engine.layout import MOVE_LIMIT, Bytes, Flags, Games
from usoneko.games.doubt.engine.network.features import (
    A_BIAS,
    A_LIE,
    A_LONG,
    A_NEARER,
    A_SAME_DISTANCE,
    A_SHORT,
)
from usoneko.games.doubt.engine.network.model import DOUBT_ODDS, Layers

# For each action feature, in log-odds: the mean shift, its spread between opponents, and between faces.
_SHIFTS = {
    A_LIE: (1.2, 2.2, 1.0),
    A_SHORT: (0.3, 1.3, 1.0),
    A_LONG: (0.0, 1.3, 1.0),
    A_SAME_DISTANCE: (0.3, 1.3, 0.0),
    A_NEARER: (0.0, 0.5, 0.7),
    A_BIAS: (0.0, 0.0, 0.8),
}
_DOUBT_SPREAD = 1.5
_CHANCE = 0.65  # that an opponent has any one of these shifts

PERTURBATION = np.dtype(
    [
        ("feature_weights", np.float32, (4, len(_SHIFTS))),  # by face
        ("doubt", np.float32),
        ("until", np.int32),  # the move of each game at which it wears off
    ]
)


def draw_perturbations(count: int, random: np.random.Generator) -> Games:
    perturbations, shape = np.zeros(count, PERTURBATION), (count, 1, len(_SHIFTS))
    mean, by_opponent, by_face = np.array([*_SHIFTS.values()]).T
    shifts = random.normal(mean, by_opponent, shape) + random.normal(
        0, by_face, perturbations["feature_weights"].shape
    )
    perturbations["feature_weights"] = shifts * (random.random(shape) < _CHANCE)
    perturbations["doubt"] = random.normal(0, _DOUBT_SPREAD, count) * (random.random(count) < _CHANCE)
    perturbations["until"] = np.where(random.random(count) < 0.4, MOVE_LIMIT, random.integers(4, 40, count))
    return perturbations


def apply_perturbations(layers: Layers, rows: Flags, perturbations: Games, faces: Bytes) -> None:
    """Shift the outputs for these decisions, each by its perturbation and its pieces' faces."""
    slots = layers.piece_out.shape[1]
    feature_weights = np.take_along_axis(perturbations["feature_weights"], faces[:, :slots, None], axis=1)
    for column, feature in enumerate(_SHIFTS):
        layers.piece_out[rows, :, feature] += feature_weights[:, :, column]
    layers.overall_out[rows, DOUBT_ODDS] += perturbations["doubt"]
