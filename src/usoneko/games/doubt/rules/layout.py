"""The board as one byte for each square, in the order of `squares`, so that it can be searched at once."""

from usoneko.games.doubt.rules.board import Square
from usoneko.games.doubt.rules.options import RANGES
from usoneko.games.doubt.rules.position import LastMove, Position

Layout = bytes  # 256 long, which makes it a table for `bytes.translate`

# By seat and range. A king is a 1 here, and an empty square is 0.
CODES = ({1: 1, 2: 2, 3: 3}, {1: 4, 2: 5, 3: 6})


def place_of(square: Square, size: int) -> int:
    return square.file * size + square.rank


def layout_of(position: Position) -> Layout:
    cells, size = bytearray(256), position.options.size
    for square, piece in position.board.items():
        cells[place_of(square, size)] = CODES[piece.seat][RANGES[piece.face]]
    return bytes(cells)


def moved(layout: Layout, move: LastMove, size: int) -> Layout:
    assert move.origin
    cells, start = bytearray(layout), place_of(move.origin, size)
    cells[place_of(move.target, size)], cells[start] = cells[start], 0
    return bytes(cells)
