"""Lists the legal actions. No list depends on a face that the player cannot see."""

from collections.abc import Iterator, Sequence
from functools import cache

from usoneko.games.doubt.rules.actions import Action, Call, Drop, Move, Remove
from usoneko.games.doubt.rules.board import Square, rays, squares
from usoneko.games.doubt.rules.options import RANGES
from usoneko.games.doubt.rules.position import Phase, Position
from usoneko.games.doubt.rules.setups import Setups


def legal_actions(position: Position, seat: int) -> Sequence[Action]:
    if seat not in position.to_act:
        return ()
    if position.phase is Phase.SETUP:
        return Setups(position.options.pieces)
    if position.phase is Phase.PENALTY:
        return tuple(map(Remove, position.squares_of(1 - seat)))
    return tuple(turn_actions(position))


def turn_actions(position: Position) -> Iterator[Action]:
    """The doubt, the moves and the drops of the player whose turn it is, in that order."""
    if position.can_doubt:
        yield Call.DOUBT
    yield from _moves(position)
    for face in sorted(set(position.hands[position.turn])):
        for square in squares(position.options.size):
            if square not in position.board:
                yield Drop(face, square)


def _moves(position: Position) -> Iterator[Move]:
    seat, board, options = position.turn, position.board, position.options
    goals = position.goals(seat)
    for origin in position.squares_of(seat):
        true_distance = RANGES[board[origin].face]
        for line in _lines(origin, options.size, options.orthogonal):
            for move in line:
                if other := board.get(move.target):
                    if other.seat != seat and move.distance == true_distance:  # a capture must be true
                        yield move
                    break  # no piece passes over another
                if move.distance == true_distance or move.target not in goals:  # no lie ends on a goal
                    yield move


@cache
def _lines(origin: Square, size: int, orthogonal: bool) -> tuple[tuple[Move, ...], ...]:
    """For each direction, the moves of one, two and three squares on an empty board."""
    return tuple(tuple(Move(origin, target) for target in ray) for ray in rays(origin, size, orthogonal))
