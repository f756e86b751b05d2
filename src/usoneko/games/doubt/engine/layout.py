"""How the kernel lays a game out in memory. Needs NumPy alone.

Side 0 is the game's first player. A piece lives in a slot for as long as it stands on the board.
Squares index a board 16 cells wide with a wall around it, so a ray needs no bounds check.
Training checkpoints store `GAME` records as bytes, so its fields may be renamed but not moved.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from usoneko.games.doubt.rules import limits

Game: TypeAlias = Any
"""One record of `GAME`. Numba passes it by reference, and mypy cannot see its fields."""
Games: TypeAlias = NDArray[np.void]
Floats: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.int32]
Flags: TypeAlias = NDArray[np.bool_]
Bytes: TypeAlias = NDArray[np.int8]

MAX_SIZE = 12
SLOTS = 2 * MAX_SIZE
CELLS = 16 * (MAX_SIZE + 2)
MAX_ACTIONS = (SLOTS - 1) * 24 + 3 * MAX_SIZE * MAX_SIZE + 1

EMPTY, WALL = -1, -2
NOBODY = -1
OFF_BOARD = 0
KING = 0  # The other faces are their own numbers.
FACES = "K123"
STEPS = (16, -16, 1, -1, 17, 15, -15, -17)  # The four orthogonal directions come first.

# An action is kind << 16 | origin << 8 | target. A drop's origin is its face.
MOVE, DOUBT, REMOVE, DROP = 0, 1, 2, 3
DOUBT_ACTION = DOUBT << 16

REASONS = (
    "goal",
    "king_captured",
    "king_doubted",
    "king_removed",
    "repetition",
    "no_progress",
    "no_moves",
)
GOAL, KING_CAPTURED, KING_DOUBTED, KING_REMOVED, REPETITION, NO_PROGRESS, NO_MOVES = range(7)
QUIET_LIMIT, MOVE_LIMIT = limits.QUIET_LIMIT, limits.MOVE_LIMIT

# What a side has been seen to do in this match. Each pair counts chances, then times taken.
CHANCES, DOUBTS = 0, 1
INCONSISTENT_CHANCES, INCONSISTENT_DOUBTS = 2, 3  # The piece changed its distance, or lied while shown.
LATE_CHANCES, LATE_DOUBTS = 4, 5  # The piece came near its goal.
LONG_CHANCES, LONG_DOUBTS = 6, 7  # The piece went two or three squares.
SETTLED_DOUBTS, RIGHT_DOUBTS = 8, 9
KNOWN_MOVES, KNOWN_LIES = 10, 11
REPEATS, SWITCHES = 12, 13  # A piece moved again, and went another distance.
KING_MOVES, KING_LIES = 14, 15
HABITS = 16

GAME = np.dtype(
    [
        ("random", np.uint64),
        ("size", np.int32),
        ("directions", np.int32),
        ("drops", np.int32),
        ("turn", np.int32),
        ("penalty", np.int32),  # 1 while the side to act must remove a piece
        ("doubtable", np.int32),  # the slot whose move may be doubted
        ("distance", np.int32),  # how far that move went
        ("inconsistent", np.int32),  # 1 if that differs from the piece's face or last move
        ("winner", np.int32),
        ("reason", np.int32),
        ("moves", np.int32),
        ("quiet", np.int32),
        ("repeats", np.int32),
        ("seen", np.int32),
        ("history", np.uint32, (QUIET_LIMIT // 2 + 2,)),
        ("board", np.int8, (CELLS,)),
        ("square", np.int16, (SLOTS,)),
        ("owner", np.int8, (SLOTS,)),
        ("shown", np.int8, (SLOTS,)),
        ("dropped", np.int8, (SLOTS,)),
        # The only two secret fields.
        ("face", np.int8, (SLOTS,)),
        ("hand", np.int8, (2, 4)),
        # Faces not yet shown, by side: [0] among the set-up's pieces, [1] among those taken.
        ("unseen", np.int8, (2, 2, 4)),
        # Behaviour, kept by `behaviour.play` and not by the bare rules.
        ("habits", np.int32, (2, HABITS)),
        ("latest", np.int32, (2,)),  # the slot that each side moved last
        ("weight", np.float32, (SLOTS, 4)),  # each face's likelihood, given the behaviour
        ("distance_counts", np.int16, (SLOTS, 4)),
        ("declined", np.int16, (SLOTS, 4)),  # captures passed up, by the face that could make them
        ("ignored", np.int16, (SLOTS,)),  # threats left standing
        ("fled", np.int16, (SLOTS,)),
        ("advances", np.int16, (SLOTS,)),
        ("last_distance", np.int16, (SLOTS,)),
        ("previous", np.int16, (SLOTS,)),  # the square that it came from
        ("home", np.int16, (SLOTS,)),
        ("moved_at", np.int16, (SLOTS,)),
    ],
    align=True,
)


def new_games(count: int) -> Games:
    """Blank games, to be filled by `kernel.start`."""
    return np.zeros(count, GAME)


def goal_steps(game: Game) -> Ints:
    """`kernel.steps_to_goal` for the piece in every slot, of one game or of many."""
    file, rank, size = game["square"] & 15, game["square"] >> 4, np.expand_dims(game["size"], -1)
    across, along = np.minimum(file - 1, size - file), np.where(game["owner"] == 0, size - rank, rank - 1)
    steps: Ints = np.where(
        np.expand_dims(game["directions"], -1) == 8, np.maximum(across, along), across + along
    )
    return steps


def square_name(square: int) -> str:
    return f"{chr(ord('a') + (square & 15) - 1)}{square >> 4}"


def square_named(name: str) -> int:
    return int(name[1:]) * 16 + ord(name[0]) - ord("a") + 1


def action_name(action: int) -> str:
    """A kernel action in the game's notation."""
    kind, origin, target = action >> 16, action >> 8 & 255, square_name(action & 255)
    if kind == MOVE:
        return f"{square_name(origin)}-{target}"
    if kind == DROP:
        return f"{FACES[origin]}@{target}"
    return "doubt" if kind == DOUBT else f"remove {target}"


def action_named(name: str) -> int:
    """The kernel action for well-formed notation."""
    if name == "doubt":
        return DOUBT_ACTION
    if name.startswith("remove "):
        return REMOVE << 16 | square_named(name.removeprefix("remove "))
    if name[1] == "@":
        return DROP << 16 | FACES.index(name[0]) << 8 | square_named(name[2:])
    origin, target = name.split("-")
    return square_named(origin) << 8 | square_named(target)


def faces_named(faces: str) -> Bytes:
    return np.array([FACES.index(face) for face in faces], np.int8)
