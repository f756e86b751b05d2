"""One game of a match, as the referee knows it."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from usoneko.core.game import Outcome
from usoneko.core.views import FrozenDict
from usoneko.games.doubt.rules.board import Square, goals, name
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


class VisiblePiece(Struct, frozen=True):
    """A piece as one viewer sees it."""

    id: int
    seat: int
    square: str
    face: str | None  # None where hidden from this viewer
    shown: bool  # whether everybody sees the face
    distances: tuple[int, ...]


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
    board: Mapping[Square, Piece] = FrozenDict()
    hands: tuple[str, ...] = ("", "")  # sorted faces
    lost: tuple[str, ...] = ("", "")  # each seat's removed faces, in order
    faces: tuple[tuple[int, str], ...] = ()  # every piece of this game, by id, to be shown at its end
    last: LastMove | None = None
    moves: int = 0  # moves and drops in this game
    quiet: int = 0  # the same since the last removal
    layouts: tuple[tuple[Square, ...], ...] = ()  # after each of the first player's moves since then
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

    def squares_of(self, seat: int) -> list[Square]:
        """Where a seat's pieces stand, by file and then by rank."""
        return sorted(square for square, piece in self.board.items() if piece.seat == seat)

    def by_id(self) -> list[tuple[Square, Piece]]:
        return sorted(self.board.items(), key=lambda item: item[1].id)

    def visible_pieces(self, face_up: Collection[int | None]) -> FrozenDict[Square, VisiblePiece]:
        """The board for a viewer who sees the shown faces, and all those of the seats in `face_up`."""
        pieces = {}
        for square, (id_, seat, face, shown, distances) in self.by_id():
            seen = face if shown or seat in face_up else None
            pieces[square] = VisiblePiece(id_, seat, name(square), seen, shown, distances)
        return FrozenDict(pieces)
