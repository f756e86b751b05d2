"""What one seat, or a spectator, may know of a match."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from usoneko.core.game import Outcome
from usoneko.core.text import Json
from usoneko.doubt.actions import Action, Move
from usoneko.doubt.board import Square, goals, name
from usoneko.doubt.options import KING, RANGES, Options
from usoneko.doubt.position import LastMove, Phase, Piece, Position

VERSION = 1


class SeenPiece(NamedTuple):
    id: int
    seat: int
    face: str | None
    shown: bool  # whether the opponent knows it too
    distances: tuple[int, ...]


def seen_board(position: Position, open_seats: Collection[int | None]) -> dict[Square, SeenPiece]:
    """The board, in order of id, with the faces that were shown or belong to `open_seats`."""
    by_id = sorted([(piece.id, square, piece) for square, piece in position.board.items()])
    return {square: _seen(piece, piece.seat in open_seats) for _, square, piece in by_id}


# An action changes one or two pieces, so a server finds nearly all the others here.
@lru_cache(1 << 15)
def _seen(piece: Piece, is_open: bool) -> SeenPiece:
    face = piece.face if piece.shown or is_open else None
    return SeenPiece(piece.id, piece.seat, face, piece.shown, piece.distances)


def pieces_data(board: Mapping[Square, SeenPiece]) -> list[Json]:
    return [
        {"id": id_, "seat": seat, "square": name(square), "face": face, "shown": shown, "distances": [*moved]}
        for square, (id_, seat, face, shown, moved) in board.items()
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
        written = [action.text if type(action) is Move else str(action) for action in legal]
        return {
            "version": VERSION,
            "game": "doubt",
            "seat": self.seat,
            "options": self.options.to_data(),
            "to_act": [*self.to_act],
            "scores": [*self.scores],
            "outcome": self.outcome.to_data() if self.outcome else None,
            "legal": written,
            "lies": self._lies(legal),
            "size": self.options.size,
            "number": self.number,
            "first": self.first,
            "phase": self.phase.value,
            "ready": [*self.ready],
            "goals": [[*map(name, self.goals(seat))] for seat in (0, 1)],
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

    def _lies(self, legal: Sequence[Action]) -> list[str]:
        """`is_lie` for a hundred moves at once: each piece's are together, so it is looked up once."""
        lies, origin, reach = [], None, 0
        for action in legal:
            if type(action) is Move:
                if action.origin is not origin:
                    origin, reach = action.origin, RANGES[self.board[action.origin].face or KING]
                if action.distance != reach:
                    lies.append(action.text)
        return lies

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
