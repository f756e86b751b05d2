"""Doubt Chess in numbers, version 0 (docs/research.md). A change of meaning needs a new version.

Each seat sees the board with its own home row as row 0, so that one policy can play either side.
"""

from functools import cache
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from usoneko.core.text import Json
from usoneko.games.doubt.rules.actions import Action, Call, Drop, Move, Remove, Setup
from usoneko.games.doubt.rules.board import LONGEST_MOVE, Square
from usoneko.games.doubt.rules.limits import MOVE_LIMIT, QUIET_LIMIT, REPETITION_LIMIT
from usoneko.games.doubt.rules.match import Match
from usoneko.games.doubt.rules.position import Phase
from usoneko.games.doubt.rules.view import View

FACES = "123K"  # actions 0 to 3 place one of these on the next file
PLANES = 33
DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
REMEMBERED_MOVES = 12

Placed = tuple[int, ...]


@cache
def _actions(size: int, is_first: bool) -> tuple[Action | str, ...]:
    def square(file: int, row: int) -> Square:
        return Square(file, row if is_first else size - 1 - row)

    cells = [(file, row) for row in range(size) for file in range(size)]
    return (
        *(f"place {face}" for face in FACES),
        Call.DOUBT,
        *(
            Move(square(file, row), square(file + across * n, row + up * n))
            for file, row in cells
            for across, up in DIRECTIONS
            for n in range(1, LONGEST_MOVE + 1)
        ),
        *(Remove(square(*cell)) for cell in cells),
        *(Drop(face, square(*cell)) for face in FACES[:-1] for cell in cells),
    )


@cache
def numbers(size: int, is_first: bool) -> dict[Action | str, int]:
    return {action: number for number, action in enumerate(_actions(size, is_first))}


def action_count(view: View) -> int:
    return len(_actions(view.options.size, True))


def shape(view: View) -> tuple[int, ...]:
    return view.options.size, view.options.size, PLANES


def legal(view: View, placed: Placed) -> list[int]:
    if view.phase is Phase.SETUP and view.legal:
        return [n for n, face in enumerate(FACES) if view.options.pieces.count(face) > placed.count(n)]
    table = numbers(view.options.size, view.seat == view.first)
    return sorted(table[action] for action in view.legal)


def name(view: View, number: int) -> str:
    action = _actions(view.options.size, view.seat == view.first)[number]
    if isinstance(action, Move) and not action.target.is_on(view.options.size):
        return f"off the board ({number})"
    return str(action)


def observe(view: View, placed: Placed) -> NDArray[np.float32]:
    seat, size = view.seat, view.options.size
    assert seat is not None
    planes = np.zeros(shape(view), np.float32)

    def at(square: Square) -> NDArray[np.float32]:
        cell: NDArray[np.float32] = planes[
            square.rank if seat == view.first else size - 1 - square.rank, square.file
        ]
        return cell

    for file, face in enumerate(placed):
        planes[0, file, face] = 1
    for square, piece in view.board.items():
        cell = at(square)
        if piece.seat == seat:
            cell[FACES.index(piece.face or "")] = 1
            cell[4] = piece.shown
        else:
            cell[5 + FACES.index(piece.face) if piece.face else 9] = 1
        recent = piece.distances[-REMEMBERED_MOVES:]
        cell[10:13] = [recent.count(distance) / REMEMBERED_MOVES for distance in (1, 2, 3)]
    if last := view.last:
        if last.origin:
            at(last.origin)[13] = 1
        at(last.target)[14:16] = 1, last.doubtable and view.phase is Phase.MOVE
    hand, unaccounted = view.hands[seat] or "", view.unaccounted(1 - seat)
    planes[:, :, 16:] = [
        view.phase is Phase.SETUP,
        view.phase is Phase.PENALTY,
        seat == view.first,
        seat in view.to_act,
        *(hand.count(face) / (2 * size) for face in FACES[:-1]),
        view.hand_sizes[1 - seat] / (2 * size),
        *(unaccounted.count(face) / (2 * size) for face in FACES[:-1]),
        "K" in unaccounted,
        min(view.quiet / QUIET_LIMIT, 1),
        min(view.moves / MOVE_LIMIT, 1),
        view.repeats / REPETITION_LIMIT,
        view.scores[seat] / 2,
        view.scores[1 - seat] / 2,
    ]
    return planes


def next_seat(state: Match) -> int:
    """Set-ups are made one after the other, the first player's first."""
    return state.position.first if len(state.to_act) > 1 else state.to_act[0]


def action(view: View, chosen: Placed) -> Action | None:
    """What these legal choices come to, or None while a set-up still lacks pieces."""
    if view.phase is Phase.SETUP:
        return Setup("".join(FACES[n] for n in chosen)) if len(chosen) == view.options.size else None
    found = _actions(view.options.size, view.seat == view.first)[chosen[-1]]
    assert not isinstance(found, str)
    return found


def play(state: Match, seat: int, action: Action) -> Match:
    return state.apply(seat, action)


def returns(state: Match) -> list[float]:
    return [1.0, -1.0] if state.scores[0] > state.scores[1] else [-1.0, 1.0]


def picture(snapshot: Json) -> str:
    """The first player's pieces are marked ^, the second's v."""
    size, first = snapshot["size"], snapshot["first"]
    marks = {
        p["square"]: f"{'^' if p['seat'] == first else 'v'}{p['face'] or '?'}" for p in snapshot["pieces"]
    }
    rows = [
        f"{rank + 1:2} " + " ".join(marks.get(str(Square(file, rank)), " .") for file in range(size))
        for rank in reversed(range(size))
    ]
    return "\n".join([*rows, "  " + "".join(f"{letter:>3}" for letter in ascii_lowercase[:size])])
