"""The pieces as each viewer sees them, written as a part of its view. A move rewrites only its own piece."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from usoneko.core.parts import read_parts
from usoneko.games.doubt.rules.board import Square, name, square_named
from usoneko.games.doubt.rules.layout import Layout, layout_of, moved
from usoneko.games.doubt.rules.position import Piece, Position


class SeenPiece(NamedTuple):
    id: int
    seat: int
    face: str | None
    shown: bool  # whether the opponent knows it too
    distances: tuple[int, ...]


@dataclass(slots=True)
class Sights:
    parts: tuple[str, ...]  # for seat 0, seat 1 and a spectator
    shown: tuple[str, ...]  # by seat, the faces shown on the board
    position: Position
    layout: Layout  # the referee's own sight

    @classmethod
    def of(cls, position: Position) -> "Sights":
        texts = [_kept_texts(square, piece) for square, piece in _in_order(position)]
        parts = tuple([_part([each[viewer] for each in texts]) for viewer in range(3)])
        return cls(parts, _shown(position), position, layout_of(position))

    def after(self, position: Position) -> "Sights":
        """For the position one action later."""
        before, last = self.position, position.last
        if position.moves != before.moves + 1 or not last or not last.origin:
            return Sights.of(position)
        parts, shown = _rewritten(self.parts, last.target, position.board[last.target]), self.shown
        if not last.doubtable:
            shown = _shown(position)
            if victim := before.board.get(last.target):
                parts = tuple([_struck(part, victim.id) for part in parts])
        return Sights(parts, shown, position, moved(self.layout, last, position.options.size))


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


def _shown(position: Position) -> tuple[str, ...]:
    shown = ["", ""]
    for piece in position.board.values():
        if piece.shown:
            shown[piece.seat] += piece.face
    return "".join(sorted(shown[0])), "".join(sorted(shown[1]))


def _rewritten(parts: tuple[str, ...], square: Square, piece: Piece) -> tuple[str, ...]:
    rewritten, opening, texts = [], f'{{"id":{piece.id},', _texts(square, piece)
    for viewer, part in enumerate(parts):
        head, _, rest = part.partition(opening)
        rewritten.append(f"{head}{texts[viewer]}{rest.partition('}')[2]}")
    return tuple(rewritten)


def _struck(part: str, id_: int) -> str:
    head, _, rest = part.partition(f'{{"id":{id_},')
    tail = rest.partition("}")[2]
    return head + tail[1:] if tail[0] == "," else head.removesuffix(",") + tail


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


_kept_texts = lru_cache(4096)(_texts)  # for whole boards, most of whose pieces have been seen before
