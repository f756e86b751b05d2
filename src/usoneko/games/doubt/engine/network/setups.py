"""The learned set-up: the king's file first, then a face for each other file from left to right.

Choices are scored by a small table that goes by distance from the edge and from the king, so
one table serves every board size.
"""

import math

import numpy as np

from usoneko.core.jit import jit
from usoneko.games.doubt.engine.layout import KING, MAX_SIZE, Bytes, Floats, Game, Games
from usoneko.games.doubt.engine.rng import draw

_INSETS, _GAPS = MAX_SIZE // 2, 4
TABLE_SHAPE = (4, _INSETS + _GAPS, 4)  # rule variant, inset or gap to the king, face


@jit
def variant(drops: bool, orthogonal: bool) -> int:
    return 2 * drops + orthogonal


@jit
def arrange(game: Game, table: Floats, pieces: Bytes, out: Bytes, gradient: Floats) -> float:
    """Draw a set-up of the pieces from the game's random stream, by one variant's table.

    Returns the log of how much likelier it was than by a shuffle, and writes that log's gradient
    by the table into `gradient`.
    """
    size = len(pieces)
    weights = np.zeros(MAX_SIZE, np.float32)
    left = np.zeros(4, np.int32)
    gradient[:] = 0
    for file in range(size):
        left[pieces[file]] += 1
        weights[file] = math.exp(table[min(file, size - 1 - file), KING])
    weights /= weights.sum()
    king = draw(game, weights, 0, size)
    out[king] = KING
    log_ratio = math.log(weights[king] * size)
    for file in range(size):
        gradient[min(file, size - 1 - file), KING] += (file == king) - weights[file]
    for file in range(size):
        if file == king:
            continue
        inset, gap = min(file, size - 1 - file), _INSETS + min(abs(file - king), _GAPS) - 1
        weights[:] = 0
        for face in range(1, 4):
            weights[face] = left[face] * math.exp(table[inset, face] + table[gap, face])
        weights /= weights.sum()
        out[file] = draw(game, weights, 1, 4)
        log_ratio += math.log(weights[out[file]] * left[1:].sum() / left[out[file]])
        left[out[file]] -= 1
        for face in range(1, 4):
            gradient[inset, face] += (face == out[file]) - weights[face]
            gradient[gap, face] += (face == out[file]) - weights[face]
    return log_ratio


@jit
def arrange_first(games: Games, table: Floats, pieces: Bytes, drops: bool, orthogonal: bool) -> Bytes:
    """One set-up, drawn from the first game's random stream by the whole table."""
    out = np.empty_like(pieces)
    arrange(games[0], table[variant(drops, orthogonal)], pieces, out, np.empty_like(table[0]))
    return out
