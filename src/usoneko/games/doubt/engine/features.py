"""The numbering of the network's inputs, and the measures that pieces and actions share.

Features are bytes, with 1.0 stored as `ONE`. Changing any feature needs a new `VERSION`.
"""

import numpy as np

from usoneko.core.jit import jit_with
from usoneko.games.doubt.engine.attack_maps import (
    DANGER,
    SUPPORT,
    Survey,
)
from usoneko.games.doubt.engine.layout import (
    INNER,
    STEPS,
    WALL,
    Game,
)

_inner = jit_with(**INNER)

VERSION = 1
ONE = 48
PIECE_FEATURES, GAME_FEATURES, ACTION_FEATURES, POOLS = 64, 64, 48, 5

# The features that other modules read. The rest are numbered where they are written.
P_OURS, P_THEIRS, P_IN_HAND, P_SHOWN, P_DROPPED, P_FACE, P_GUESS = 0, 1, 2, 3, 4, 5, 9
G_EXPOSURE = 17  # how plainly our king shows itself
A_BIAS, A_LIE, A_CAPTURE, A_ROYAL_VICTIM, A_DANGER, A_SUPPORT, A_FORWARD, A_NEARER = range(8)
A_ONTO_GOAL, A_SAME_STRIDE, A_PREY, A_ROYAL_PREY, A_COVER, A_CHASE, A_SHIELD, A_LONG = range(8, 16)
A_SHORT = 26
# Columns of `links`: the action, the acting piece, its victim, and the piece it would threaten.
ACTION, ACTOR, VICTIM, QUARRY = range(4)


@_inner
def byte(value: float) -> np.int8:
    return np.int8(min(np.float32(value) * np.float32(ONE), np.float32(127)))


@_inner
def advance(game: Game, side: int, square: int) -> int:
    return int((square >> 4) - 1 if side == 0 else game.size - (square >> 4))


@_inner
def inset(game: Game, square: int) -> int:
    return int(min((square & 15) - 1, game.size - (square & 15)))


@_inner
def rightward(game: Game, survey: Survey) -> int:
    return 1 if 2 * (game.home[survey.king] & 15) <= game.size + 1 else -1


@_inner
def safest_step(game: Game, survey: Survey, side: int, origin: int) -> float:
    """The least danger on a king's next step towards its goal. A goal is always safe."""
    column = DANGER if side == game.turn else SUPPORT
    steps, least = survey.to_goal[side, origin], np.float32(1.5)
    if steps <= 1:
        return 0.0
    for direction in range(game.directions):
        square = origin + STEPS[direction]
        if survey.to_goal[side, square] < steps and game.board[square] != WALL:
            least = min(least, survey.map[square, column])
    return float(least)


@_inner
def next_face_in_hand(game: Game, face: int) -> int:
    """The slots of our hand stand for its distinct faces in turn; 4 when none is left."""
    face += 1
    while face < 4 and game.hand[game.turn, face] <= 0:
        face += 1
    return min(face, 4)
