"""Lists the legal actions. No list depends on a face that the player cannot see.

A pattern is an integer with two bits for each square: whether it is taken, and whether by an enemy.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import ClassVar, NamedTuple

from usoneko.doubt.actions import Action, Call, Drop, Move, Remove
from usoneko.doubt.board import Square, goals, rays, squares
from usoneko.doubt.options import RANGES
from usoneko.doubt.position import Phase, Position
from usoneko.doubt.setups import Setups


class Run(NamedTuple):
    """Some of the legal actions. The two texts are JSON strings, each followed by a comma."""

    actions: Sequence[Action]
    legal: str = ""
    lies: str = ""

    @classmethod
    def of(cls, actions: Iterable[Action]) -> "Run":
        """Of actions that are no lies."""
        listed = tuple(actions)
        return cls(listed, "".join([f'"{action}",' for action in listed]))


class _Step(NamedTuple):
    taken: int  # the bit that blocks it
    prey: int  # the bit that makes it a capture, or 0 for a lie
    move: Move | None  # None where a lie may not end
    text: str
    lie: str


_DOUBT = Run.of([Call.DOUBT])
_PATTERNS_KEPT = 30_000  # about 20 MB


def legal_runs(position: Position, seat: int) -> Sequence[Run]:
    if seat not in position.to_act:
        return ()
    if position.phase is Phase.MOVE:
        return _turn_runs(position)
    if position.phase is Phase.SETUP:
        return [Run(Setups(position.options.pieces))]  # far too many to write out
    return [Run.of(Remove(square) for square, piece in sorted(position.board.items()) if piece.seat != seat)]


def actions_of(runs: Sequence[Run]) -> Sequence[Action]:
    return runs[0].actions if len(runs) == 1 else tuple(chain.from_iterable([run.actions for run in runs]))


def can_act(position: Position) -> bool:
    """Whether the player whose turn it is has any doubt, move or drop."""
    return position.can_doubt or any(run.actions for run in _turn_runs(position))


def _turn_runs(position: Position) -> list[Run]:
    board, seat, size = position.board, position.turn, position.options.size
    posts = _posts(size, position.options.orthogonal, seat == position.first)
    own, pattern = [], 0
    for square, piece in board.items():
        post = posts[square]
        if piece.seat == seat:
            own.append((post.friend, post[piece.face]))
            pattern |= post.friend
        else:
            pattern |= post.enemy
    own.sort()
    runs = [fan[pattern & fan.mask] for _, fans in own for fan in fans]
    if position.can_doubt:
        runs.insert(0, _DOUBT)
    if hand := position.hands[seat]:
        runs += [
            Run.of(drop for drop in _drops_of(face, size) if drop.target not in board)
            for face in sorted(set(hand))
        ]
    return runs


class _Fan(dict[int, Run]):
    """A piece's straight moves, or its diagonal ones, by the pattern on their squares.

    They cross so few squares that the same patterns keep coming up, and each is worked out once.
    """

    __slots__ = ("mask", "rays")
    filled: ClassVar[list["_Fan"]] = []  # one entry for each pattern kept

    def __init__(self, rays: list[list[_Step]]) -> None:
        self.rays = rays
        self.mask = sum(step.taken | step.prey for ray in rays for step in ray)

    def __missing__(self, pattern: int) -> Run:
        moves, legal, lies = [], "", ""
        for ray in self.rays:
            for taken, prey, move, text, lie in ray:
                blocked = pattern & taken
                if move and (not blocked or pattern & prey):
                    moves.append(move)
                    legal += text
                    lies += lie
                if blocked:
                    break
        if len(self.filled) >= _PATTERNS_KEPT:
            full, _Fan.filled = self.filled, []
            for fan in full:
                fan.clear()
        self.filled.append(self)
        run = self[pattern] = Run(tuple(moves), legal, lies)
        return run


class _Post(dict[str, list[_Fan]]):
    """A square, with the fans of a piece on it by face, made when such a piece first stands there."""

    __slots__ = ("_rules", "_square", "enemy", "friend")

    def __init__(self, square: Square, size: int, orthogonal: bool, is_first: bool) -> None:
        self._square, self._rules = square, (size, orthogonal, is_first)
        self.friend = _bit(square, size)
        self.enemy = 3 * self.friend

    def __missing__(self, face: str) -> list[_Fan]:
        origin, reach, (size, orthogonal, is_first) = self._square, RANGES[face], self._rules
        straight, every = rays(origin, size, True), rays(origin, size, orthogonal)
        self[face] = [
            _Fan([_steps(origin, ray, reach, size, ray[-1] in goals(size, is_first)) for ray in group])
            for group in (straight, every[len(straight) :])
            if group
        ]
        return self[face]


@cache
def _posts(size: int, orthogonal: bool, is_first: bool) -> dict[Square, _Post]:
    return {square: _Post(square, size, orthogonal, is_first) for square in squares(size)}


@cache
def _steps(origin: Square, ray: tuple[Square, ...], reach: int, size: int, to_goal: bool) -> list[_Step]:
    steps = []
    for target in ray:
        bit, (move, text) = _bit(target, size), _move(origin, target)
        if move.distance == reach:
            steps.append(_Step(bit, 2 * bit, move, text, ""))
        else:
            steps.append(_Step(bit, 0, None if to_goal and target == ray[-1] else move, text, text))
    return steps


def _bit(square: Square, size: int) -> int:
    return 1 << 2 * (square.file * size + square.rank)


@cache
def _move(origin: Square, target: Square) -> tuple[Move, str]:
    move = Move(origin, target)
    return move, f'"{move}",'


@cache
def _drops_of(face: str, size: int) -> tuple[Drop, ...]:
    return tuple(Drop(face, square) for square in squares(size))
