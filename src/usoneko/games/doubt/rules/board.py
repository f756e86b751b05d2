"""Squares and the lines between them, in the first player's coordinates."""

from functools import cache
from typing import NamedTuple

LONGEST_MOVE = 3
_STRAIGHT = ((0, 1), (1, 0), (0, -1), (-1, 0))
_DIAGONAL = ((1, 1), (1, -1), (-1, -1), (-1, 1))


class Square(NamedTuple):
    """Both count from 0: `Square(0, 0)` is a1."""

    file: int
    rank: int

    def __str__(self) -> str:
        return name(self)

    def is_on(self, size: int) -> bool:
        return 0 <= self.file < size and 0 <= self.rank < size

    def distance(self, other: "Square") -> int:
        return max(abs(self.file - other.file), abs(self.rank - other.rank))


@cache
def name(square: Square) -> str:
    return f"{chr(ord('a') + square.file)}{square.rank + 1}"


@cache
def square_named(text: str) -> Square:
    """The reverse of `name`."""
    return Square(ord(text[0]) - ord("a"), int(text[1:]) - 1)


@cache
def squares(size: int) -> tuple[Square, ...]:
    return tuple(Square(file, rank) for file in range(size) for rank in range(size))


@cache
def rays(origin: Square, size: int, orthogonal: bool) -> tuple[tuple[Square, ...], ...]:
    """For each direction, the squares one, two and three steps away that are on the board."""
    found = []
    for across, up in _STRAIGHT if orthogonal else _STRAIGHT + _DIAGONAL:
        line = (Square(origin.file + across * n, origin.rank + up * n) for n in range(1, LONGEST_MOVE + 1))
        if ray := tuple(square for square in line if square.is_on(size)):
            found.append(ray)
    return tuple(found)


def home_rank(size: int, is_first: bool) -> int:
    return 0 if is_first else size - 1


@cache
def goals(size: int, is_first: bool) -> tuple[Square, Square]:
    """The two far corners."""
    rank = home_rank(size, not is_first)
    return Square(0, rank), Square(size - 1, rank)
