"""What one seat, or a spectator, may know of a match."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from usoneko.core.game import Outcome
from usoneko.core.text import Json
from usoneko.doubt.actions import Action, Move
from usoneko.doubt.board import Square, goals, name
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
    new = tuple.__new__  # half the cost of calling SeenPiece, for every piece in every view
    return {
        square: new(SeenPiece, (id_, seat, face if shown or seat in open_seats else None, shown, distances))
        for square, (id_, seat, face, shown, distances) in sorted(position.board.items(), key=itemgetter(1))
    }


def pieces_data(board: Mapping[Square, SeenPiece]) -> list[Json]:
    return [
        {"id": id_, "seat": seat, "square": name(square), "face": face, "shown": shown, "distances": [*moved]}
        for square, (id_, seat, face, shown, moved) in board.items()
    ]


@lru_cache(4096)
def _left_over(faces: str, known: str) -> str:
    for face in known:
        faces = faces.replace(face, "", 1)
    return "".join(sorted(faces))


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
        shown = [piece.face or "" for piece in self.board.values() if piece.shown and piece.seat == seat]
        return _left_over(self.options.pieces + self.taken(seat), "".join([self.lost[seat], *shown]))

    def is_lie(self, action: Action) -> bool:
        """For one of this seat's own legal actions."""
        return isinstance(action, Move) and action.distance != RANGES[self.board[action.origin].face or KING]

    def snapshot(self) -> Json:
        fixed = {"version": VERSION, "game": "doubt", "seat": self.seat, "options": self.options.to_data()}
        return fixed | self.changeable()

    def changeable(self) -> Json:
        legal, lies = self._written()
        return {
            "to_act": [*self.to_act],
            "scores": [*self.scores],
            "outcome": self.outcome.to_data() if self.outcome else None,
            "legal": legal,
            "lies": lies,
            "size": self.options.size,
            "number": self.number,
            "first": self.first,
            "phase": self.phase.value,
            "ready": [*self.ready],
            "goals": [[name(left), name(right)] for left, right in (self.goals(0), self.goals(1))],
            "pieces": pieces_data(self.board),
            "removed": [[*self.lost[0]], [*self.lost[1]]],
            "hands": [self._hand_data(0), self._hand_data(1)],
            "unaccounted": [[*self.unaccounted(0)], [*self.unaccounted(1)]],
            "last": self._last_data(),
            "repeats": self.repeats,
            "quiet": self.quiet,
            "moves": self.moves,
        }

    def to_json(self) -> str:
        return json.dumps({**self.snapshot(), "events": [*self.events]})

    def _written(self) -> tuple[list[str], list[str]]:
        """The legal actions and the lies among them. A piece is looked up once for all its moves."""
        legal, lies, origin, reach = [], [], None, 0
        for action in () if self.phase is Phase.SETUP else self.legal:
            if type(action) is Move:
                if action.origin is not origin:
                    origin, reach = action.origin, RANGES[self.board[action.origin].face or KING]
                legal.append(action.text)
                if action.distance != reach:
                    lies.append(action.text)
            else:
                legal.append(str(action))
        return legal, lies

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
            "from": name(last.origin) if last.origin else None,
            "to": name(last.target),
            "distance": last.distance,
            "doubtable": last.doubtable and self.phase is Phase.MOVE,
        }
