"""The pieces as each viewer sees them, written as a part of its view. A move rewrites only its own piece."""

from collections.abc import Mapping
from operator import itemgetter
from typing import NamedTuple

from usoneko.core.parts import read_parts
from usoneko.doubt.board import Square, name, square_named
from usoneko.doubt.position import Piece, Position


class SeenPiece(NamedTuple):
    id: int
    seat: int
    face: str | None
    shown: bool  # whether the opponent knows it too
    distances: tuple[int, ...]


class Sights(NamedTuple):
    parts: tuple[str, ...]  # for seat 0, seat 1 and a spectator
    shown: tuple[str, ...]  # by seat, the faces shown on the board

    @classmethod
    def of(cls, position: Position) -> "Sights":
        pieces, shown = _in_order(position), ["", ""]
        for _, piece in pieces:
            if piece.shown:
                shown[piece.seat] += piece.face
        texts = [_texts(square, piece) for square, piece in pieces]
        return cls(tuple([_part([each[viewer] for each in texts]) for viewer in range(3)]), tuple(shown))

    def after(self, position: Position) -> "Sights":
        """For the position one action later."""
        last = position.last
        if not last or not last.doubtable:  # only a move that can be doubted shows and removes nothing
            return Sights.of(position)
        parts, opening = [], f'{{"id":{last.id},'
        for part, text in zip(self.parts, _texts(last.target, position.board[last.target]), strict=True):
            start = part.index(opening)
            parts.append(f"{part[:start]}{text}{part[part.index('}', start) + 1 :]}")
        return Sights(tuple(parts), self.shown)


def face_up(position: Position) -> str:
    return _part([_texts(square, piece)[piece.seat] for square, piece in _in_order(position)])


def read_board(part: str) -> Mapping[Square, SeenPiece]:
    """In order of id."""
    return {
        square_named(piece["square"]): SeenPiece(
            piece["id"], piece["seat"], piece["face"], piece["shown"], tuple(piece["distances"])
        )
        for piece in read_parts([part])["pieces"]
    }


def _in_order(position: Position) -> list[tuple[Square, Piece]]:
    return sorted(position.board.items(), key=itemgetter(1))


def _part(texts: list[str]) -> str:
    return f'"pieces":[{",".join(texts)}]'


def _texts(square: Square, piece: Piece) -> tuple[str, str, str]:
    """One piece, for each viewer."""
    id_, seat, face, shown, distances = piece
    public = (
        f'{{"id":{id_},"seat":{seat},"square":"{name(square)}","shown":{"true" if shown else "false"},'
        f'"distances":{[*distances]},"face":'
    )
    own = f'{public}"{face}"}}'
    other = own if shown else f"{public}null}}"
    return (own, other, other) if seat == 0 else (other, own, other)
