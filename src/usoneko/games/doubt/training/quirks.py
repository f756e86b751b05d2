"""Quirks turn the learner into a rival that is as sharp as itself, but lies, strides and doubts otherwise.

Self-play answers every small change in its own habits at once, so it never meets a large one.
"""

import numpy as np

from usoneko.games.doubt.engine.features import A_BIAS, A_LIE, A_LONG, A_NEARER, A_SAME_STRIDE, A_SHORT
from usoneko.games.doubt.engine.layout import MOVE_LIMIT, Bytes, Flags, Games
from usoneko.games.doubt.engine.network import DOUBT_ODDS, Layers

# For each action feature, in log-odds: the mean shift, its spread between rivals, and between faces.
_SHIFTS = {
    A_LIE: (1.2, 2.2, 1.0),
    A_SHORT: (0.3, 1.3, 1.0),
    A_LONG: (0.0, 1.3, 1.0),
    A_SAME_STRIDE: (0.3, 1.3, 0.0),
    A_NEARER: (0.0, 0.5, 0.7),
    A_BIAS: (0.0, 0.0, 0.8),
}
_DOUBT_SPREAD = 1.5
_CHANCE = 0.65  # that a rival has any one of these shifts

QUIRK = np.dtype(
    [
        ("tastes", np.float32, (4, len(_SHIFTS))),  # by face
        ("doubt", np.float32),
        ("until", np.int32),  # the move of each game at which it wears off
    ]
)


def invent_quirks(count: int, random: np.random.Generator) -> Games:
    quirks, shape = np.zeros(count, QUIRK), (count, 1, len(_SHIFTS))
    mean, by_rival, by_face = np.array([*_SHIFTS.values()]).T
    shifts = random.normal(mean, by_rival, shape) + random.normal(0, by_face, quirks["tastes"].shape)
    quirks["tastes"] = shifts * (random.random(shape) < _CHANCE)
    quirks["doubt"] = random.normal(0, _DOUBT_SPREAD, count) * (random.random(count) < _CHANCE)
    quirks["until"] = np.where(random.random(count) < 0.4, MOVE_LIMIT, random.integers(4, 40, count))
    return quirks


def apply_quirks(layers: Layers, rows: Flags, quirks: Games, faces: Bytes) -> None:
    """Shift the outputs for these decisions, each by its quirk and its pieces' faces."""
    slots = layers.piece_out.shape[1]
    tastes = np.take_along_axis(quirks["tastes"], faces[:, :slots, None], axis=1)
    for column, feature in enumerate(_SHIFTS):
        layers.piece_out[rows, :, feature] += tastes[:, :, column]
    layers.overall_out[rows, DOUBT_ODDS] += quirks["doubt"]
