"""One game of a match, as the referee knows it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from usoneko.core.game import Outcome
from usoneko.games.doubt.rules.board import Square, goals
from usoneko.games.doubt.rules.options import Options


class Phase(StrEnum):
    SETUP = "setup"
    MOVE = "move"
    PENALTY = "penalty"
    OVER = "over"


class Reason(StrEnum):
    GOAL = "goal"
    KING_CAPTURED = "king_captured"
    KING_DOUBTED = "king_doubted"
    KING_REMOVED = "king_removed"
    REPETITION = "repetition"
    NO_PROGRESS = "no_progress"
    NO_MOVES = "no_moves"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"


class Piece(NamedTuple):
    id: int  # from the file it started on, or the order of drops; never from its face
    seat: int
    face: str
    shown: bool = False
    distances: tuple[int, ...] = ()  # of its latest moves


class LastMove(NamedTuple):
    """The latest move or drop. All of it is public."""

    seat: int
    id: int
    origin: Square | None  # None for a drop
    target: Square
    distance: int
    doubtable: bool


class Position(NamedTuple):
    options: Options
    first: int
    turn: int
    phase: Phase = Phase.SETUP
    ready: tuple[bool, ...] = (False, False)
    board: Mapping[Square, Piece] = {}
    hands: tuple[str, ...] = ("", "")  # sorted faces
    lost: tuple[str, ...] = ("", "")  # each seat's removed faces, in order
    faces: tuple[tuple[int, str], ...] = ()  # every piece of this game, by id, to be shown at its end
    last: LastMove | None = None
    moves: int = 0  # moves and drops in this game
    quiet: int = 0  # the same since the last removal
    judged: tuple[tuple[Square, ...], ...] = ()  # layouts judged since then; no older one can recur
    repeats: int = 0  # how often the latest of them has occurred
    result: Outcome | None = None

    @property
    def to_act(self) -> tuple[int, ...]:
        if self.phase is Phase.SETUP:
            return tuple(seat for seat in (0, 1) if not self.ready[seat])
        return () if self.phase is Phase.OVER else (self.turn,)

    @property
    def can_doubt(self) -> bool:
        return self.phase is Phase.MOVE and self.last is not None and self.last.doubtable

    def goals(self, seat: int) -> tuple[Square, Square]:
        return goals(self.options.size, seat == self.first)
