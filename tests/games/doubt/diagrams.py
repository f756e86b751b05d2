"""Positions drawn as text. Seat 0 has 1 2 3 K and moves up; seat 1 has a b c (1 2 3) and k."""

from dataclasses import replace

import usoneko
from usoneko.games.doubt.rules.board import Square
from usoneko.games.doubt.rules.position import Phase, Piece

SECOND = {"a": "1", "b": "2", "c": "3", "k": "K"}


def drawn(diagram, *, drops=False, orthogonal=False, **fields):
    rows = [row.split() for row in diagram.strip().splitlines()][::-1]
    board = {}
    for rank, row in enumerate(rows):
        for file, mark in enumerate(row):
            if mark != ".":
                board[Square(file, rank)] = Piece(len(board), int(mark in SECOND), SECOND.get(mark, mark))
    pieces = "11223312312"[: len(rows) - 1] + "K"
    state = usoneko.start("doubt", pieces=pieces, best_of=1, drops=drops, orthogonal=orthogonal)
    faces = tuple((piece.id, piece.face) for piece in board.values())
    position = state.position._replace(
        board=board, faces=faces, ready=(True, True), phase=Phase.MOVE, **fields
    )
    return replace(state, position=position)


def after(state, *actions):
    for action in actions:
        state = state.apply(state.to_act[0], action)
    return state


def legal(state):
    return [str(action) for action in state.legal(state.to_act[0])]


def result(state):
    return state.outcome and (state.outcome.winner, state.outcome.reason)
