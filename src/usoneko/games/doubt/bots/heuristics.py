"""Quick estimates from a view, in plain Python: for the lowest levels and yardsticks."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache, cached_property

from usoneko.core.errors import IllegalAction
from usoneko.core.text import Text
from usoneko.games.doubt.rules.actions import Action, Call, Move, Remove, Setup
from usoneko.games.doubt.rules.board import Square, rays, squares
from usoneko.games.doubt.rules.limits import MOVE_LIMIT, QUIET_LIMIT
from usoneko.games.doubt.rules.options import KING, RANGES
from usoneko.games.doubt.rules.position import Phase
from usoneko.games.doubt.rules.view import View


def acting_seat(view: View) -> int:
    if view.seat is None or view.seat not in view.to_act:
        raise IllegalAction("not_your_turn", Text("it is not your turn"))
    return view.seat


def rng_for(seed: int, view: View) -> random.Random:
    """A random stream of its own for each decision, so that a bot needs no memory."""
    doubtable = view.last is not None and view.last.doubtable
    return random.Random(f"{seed}:{acting_seat(view)}:{view.number}:{view.moves}:{view.phase}:{doubtable}")


def shuffled_setup(view: View, rng: random.Random) -> Setup:
    return Setup("".join(rng.sample(view.options.pieces, view.options.size)))


@cache
def steps_to(goals: tuple[Square, Square], orthogonal: bool) -> Mapping[Square, int]:
    """For each square, the honest king steps to the nearer goal."""
    right, steps = goals[1], {}
    for square in squares(right.file + 1):
        across, along = min(square.file, right.file - square.file), abs(square.rank - right.rank)
        steps[square] = across + along if orthogonal else max(across, along)
    return steps


class Heuristics:
    def __init__(self, view: View, memory: int = 0) -> None:
        """`memory` is how many of each enemy piece's latest moves are taken as hints of its face."""
        self.view, self.seat, self._memory = view, acting_seat(view), memory
        self.enemies = {square: piece for square, piece in view.board.items() if piece.seat != self.seat}
        self.king = next(
            s for s, piece in view.board.items() if piece.seat == self.seat and piece.face == KING
        )
        self._goals = view.goals(0), view.goals(1)
        self._steps = [steps_to(goals, view.options.orthogonal) for goals in self._goals]

    @property
    def can_doubt(self) -> bool:
        return self.view.can_doubt

    @cached_property
    def suspects(self) -> list[Square]:
        """Where the enemy king may be. A dropped piece is never the king."""
        shown = [square for square, piece in self.enemies.items() if piece.face == KING]
        originals = 2 * self.view.options.size
        return shown or [
            s for s, piece in self.enemies.items() if piece.face is None and piece.id < originals
        ]

    @cached_property
    def guesses(self) -> dict[Square, dict[str, float]]:
        """Each enemy piece's chance of each face, judged piece by piece."""
        unseen, guesses = Counter(self.view.unaccounted(1 - self.seat)), {}
        for square, piece in self.enemies.items():
            if piece.face or self.suspects == [square]:
                guesses[square] = {piece.face or KING: 1.0}
                continue
            recent = piece.distances[-self._memory :] if self._memory else ()
            weights = {
                face: count * 2.5 ** recent.count(RANGES[face])
                for face, count in unseen.items()
                if face != KING or square in self.suspects
            }
            total = sum(weights.values())
            guesses[square] = {face: weight / total for face, weight in weights.items()}
        return guesses

    @cached_property
    def danger(self) -> dict[Square, float]:
        """Roughly, the chance of being captured on each square."""
        danger: dict[Square, float] = defaultdict(float)
        for origin, guess in self.guesses.items():
            by_range = [guess.get("1", 0) + guess.get(KING, 0), guess.get("2", 0), guess.get("3", 0)]
            for ray in self.rays(origin):
                for square, chance in zip(ray, by_range, strict=False):
                    danger[square] = 1 - (1 - danger[square]) * (1 - chance)
                    if square in self.view.board and square != self.king:
                        break
        return danger

    @property
    def lie_chance(self) -> float:
        assert self.view.last is not None
        guess = self.guesses[self.view.last.target]
        return sum(chance for face, chance in guess.items() if RANGES[face] != self.view.last.distance)

    def rays(self, origin: Square) -> tuple[tuple[Square, ...], ...]:
        return rays(origin, self.view.options.size, self.view.options.orthogonal)

    def steps(self, square: Square, seat: int) -> int:
        return self._steps[seat][square]

    def sure_win(self) -> Action | None:
        """An action that wins now whatever the hidden faces are, or that leaves a king's last step open."""
        enemy_king = self.suspects[0] if len(self.suspects) == 1 else None
        last = self.view.last
        if self.view.phase is Phase.PENALTY:
            return Remove(enemy_king) if enemy_king else None
        if self.can_doubt and last and last.target == enemy_king and last.distance > 1:
            return Call.DOUBT
        steps = self.steps(self.king, self.seat)
        if enemy_king is None and steps > 2:
            return None
        moves = [action for action in self.view.legal if isinstance(action, Move)]
        for move in moves:
            if move.target == enemy_king or (
                move.origin == self.king and move.target in self._goals[self.seat]
            ):
                return move
        return next((move for move in moves if move.origin == self.king and self._is_unstoppable(move)), None)

    def _is_unstoppable(self, move: Move) -> bool:
        """An honest step to a square beside the goal, that no enemy could attack even through another."""
        view = self.view
        stalling = view.repeats > 1 or view.quiet + 1 >= QUIET_LIMIT or view.moves + 1 >= MOVE_LIMIT
        if move.distance > 1 or (stalling and self.seat == view.first):
            return False
        if any(self.steps(square, 1 - self.seat) == 1 for square in self.suspects):
            return False
        lines, open_goal = self.rays(move.target), False
        for ray in lines:
            open_goal |= ray[0] in self._goals[self.seat] and (
                ray[0] not in view.board or ray[0] in self.enemies
            )
            for distance, square in enumerate(ray, 1):
                if any(RANGES[face] == distance for face in self.guesses.get(square, ())):
                    return False
        return open_goal
