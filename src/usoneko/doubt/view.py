"""What one seat, or a spectator, may know of a match."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from usoneko.core.game import Outcome
from usoneko.core.text import Json
from usoneko.doubt.actions import Action, Move
from usoneko.doubt.board import Square, goals
from usoneko.doubt.options import KING, RANGES, Options
from usoneko.doubt.position import LastMove, Phase, Position

VERSION = 1


class SeenPiece(NamedTuple):
    id: int
    seat: int
    face: str | None
    shown: bool  # whether the opponent knows it too
    distances: tuple[int, ...]


def seen_board(position: Position, open_seats: Collection[int | None]) -> dict[Square, SeenPiece]:
    """The board, in order of id, with the faces that were shown or belong to `open_seats`."""
    return {
        square: SeenPiece(
            piece.id,
            piece.seat,
            piece.face if piece.shown or piece.seat in open_seats else None,
            piece.shown,
            piece.distances,
        )
        for square, piece in sorted(position.board.items(), key=lambda item: item[1].id)
    }


def pieces_data(board: Mapping[Square, SeenPiece]) -> list[Json]:
    return [
        {
            "id": piece.id,
            "seat": piece.seat,
            "square": str(square),
            "face": piece.face,
            "shown": piece.shown,
            "distances": [*piece.distances],
        }
        for square, piece in board.items()
    ]


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    options: Options
    number: int  # of the game in the match, from 1
    first: int
    phase: Phase
    ready: tuple[bool, ...]
    to_act: tuple[int, ...]
    legal: Sequence[Action]
    board: Mapping[Square, SeenPiece]
    hands: tuple[str | None, ...]  # None where secret
    hand_sizes: tuple[int, ...]
    lost: tuple[str, ...]
    last: LastMove | None
    moves: int
    quiet: int
    repeats: int
    scores: tuple[int, ...]
    outcome: Outcome | None
    events: Sequence[Json]

    def goals(self, seat: int) -> tuple[Square, Square]:
        return goals(self.options.size, seat == self.first)

    def taken(self, seat: int) -> str:
        """Everything that has gone into a seat's hand."""
        return self.lost[1 - seat].replace(KING, "") if self.options.drops else ""

    def unaccounted(self, seat: int) -> str:
        """The faces among a seat's unshown pieces and its hand, as anybody can work them out."""
        faces = self.options.pieces + self.taken(seat)
        shown = [piece.face for piece in self.board.values() if piece.seat == seat and piece.shown]
        for face in (*self.lost[seat], *shown):
            faces = faces.replace(face or "", "", 1)
        return "".join(sorted(faces))

    def is_lie(self, action: Action) -> bool:
        """For one of this seat's own legal actions."""
        return isinstance(action, Move) and action.distance != RANGES[self.board[action.origin].face or KING]

    def snapshot(self) -> Json:
        legal = () if self.phase is Phase.SETUP else self.legal
        written = [str(action) for action in legal]
        return {
            "version": VERSION,
            "game": "doubt",
            "seat": self.seat,
            "options": self.options.to_data(),
            "to_act": [*self.to_act],
            "scores": [*self.scores],
            "outcome": self.outcome.to_data() if self.outcome else None,
            "legal": written,
            "lies": [text for text, action in zip(written, legal, strict=True) if self.is_lie(action)],
            "size": self.options.size,
            "number": self.number,
            "first": self.first,
            "phase": self.phase.value,
            "ready": [*self.ready],
            "goals": [[str(square) for square in self.goals(seat)] for seat in (0, 1)],
            "pieces": pieces_data(self.board),
            "removed": [[*faces] for faces in self.lost],
            "hands": [self._hand_data(seat) for seat in (0, 1)],
            "unaccounted": [[*self.unaccounted(seat)] for seat in (0, 1)],
            "last": self._last_data(),
            "repeats": self.repeats,
            "quiet": self.quiet,
            "moves": self.moves,
        }

    def to_json(self) -> str:
        return json.dumps({**self.snapshot(), "events": [*self.events]})

    def _hand_data(self, seat: int) -> Json:
        hand = self.hands[seat]
        faces = None if hand is None else [*hand]
        return {"size": self.hand_sizes[seat], "faces": faces, "taken": [*self.taken(seat)]}

    def _last_data(self) -> Json | None:
        if (last := self.last) is None:
            return None
        return {
            "seat": last.seat,
            "id": last.id,
            "from": str(last.origin) if last.origin else None,
            "to": str(last.target),
            "distance": last.distance,
            "doubtable": last.doubtable and self.phase is Phase.MOVE,
        }
