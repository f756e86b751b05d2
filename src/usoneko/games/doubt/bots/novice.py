"""Levels 1 and 2: rules of thumb, with a beginner's blind spots. Plain Python."""

import random
from dataclasses import dataclass

from usoneko.games.doubt.engine.heuristics import Sense, luck_for, shuffled_setup
from usoneko.games.doubt.rules.actions import Action, Call, Drop, Move, Remove
from usoneko.games.doubt.rules.board import Square
from usoneko.games.doubt.rules.options import KING
from usoneko.games.doubt.rules.position import Phase
from usoneko.games.doubt.rules.view import View

_KING_WORTH = 10.0  # in pieces


@dataclass(frozen=True, slots=True)
class Temperament:
    memory: int  # how many of a piece's moves it remembers
    watchfulness: float  # the share of turns on which it looks for threats
    daring: float  # the share of turns on which it thinks of lying
    wariness: float  # the share of suspicious moves that it doubts
    whim: float  # the share of other moves that it doubts
    hurry: float  # what a step of its king towards the goal is worth, in pieces


CHILD = Temperament(memory=0, watchfulness=0.25, daring=0.2, wariness=0.3, whim=0.05, hurry=0.2)
BEGINNER = Temperament(memory=3, watchfulness=0.95, daring=0.3, wariness=0.8, whim=0.01, hurry=0.3)


class Novice:
    def __init__(self, temperament: Temperament, seed: int) -> None:
        self._temperament, self._seed = temperament, seed

    def act(self, view: View) -> Action:
        luck = luck_for(self._seed, view)
        if view.phase is Phase.SETUP:
            return shuffled_setup(view, luck)
        turn = _Turn(Sense(view, self._temperament.memory), self._temperament, luck)
        if win := turn.sense.sure_win():
            return win
        if turn.sense.can_doubt and turn.doubts():
            return Call.DOUBT
        return max(view.legal, key=lambda action: turn.worth(action) + 0.35 * luck.random())


class _Turn:
    def __init__(self, sense: Sense, temperament: Temperament, luck: random.Random) -> None:
        self.sense, self.temperament = sense, temperament
        self.watching = luck.random() < temperament.watchfulness
        self.daring = luck.random() < temperament.daring
        self.nerve = luck.random()

    def doubts(self) -> bool:
        sense, last = self.sense, self.sense.view.last
        assert last is not None
        if sense.lie_chance == 0:
            return False
        if sense.enemies[last.target].shown:
            return self.nerve < 0.4 + self.temperament.wariness
        steps = sense.steps(last.target, 1 - sense.seat)
        if last.distance > 1 and last.target in sense.suspects and steps <= 2:
            return self.nerve < self.temperament.wariness * self._alarm(last.target)
        return self.nerve < self.temperament.whim

    def _alarm(self, square: Square) -> float:
        """A piece that has always gone the same distance is probably what it seems."""
        memory = self.temperament.memory
        return 0.3 if memory and len(set(self.sense.enemies[square].distances[-memory:])) == 1 else 1.0

    def worth(self, action: Action) -> float:
        sense = self.sense
        match action:
            case Remove(target):
                return self._prize(target)
            case Drop(_, target):
                return 0.3 * (sense.steps(target, 1 - sense.seat) <= 2) - self._danger(target)
            case Move():
                return self._move_worth(action)
        return -1000

    def _move_worth(self, move: Move) -> float:
        sense, royal = self.sense, move.origin == self.sense.king
        stake = _KING_WORTH if royal else 1.0
        gain = sense.steps(move.origin, sense.seat) - sense.steps(move.target, sense.seat)
        worth = gain * (self.temperament.hurry if royal else self.temperament.hurry / 2.5)
        worth += stake * (self._danger(move.origin) - self._danger(move.target))
        if move.target in sense.enemies:
            worth += self._prize(move.target)
        if sense.view.is_lie(move):
            # Even a child knows that a shown piece fools nobody.
            worth -= 0.1 if self.daring and not sense.view.board[move.origin].shown else 4 * stake
        return worth

    def _prize(self, square: Square) -> float:
        royal = self.sense.guesses[square].get(KING, 0)
        return 1 + royal * _KING_WORTH * (1 + 2 / (1 + self.sense.steps(square, 1 - self.sense.seat)))

    def _danger(self, square: Square) -> float:
        """A glance that misses other threats still takes in the neighbours."""
        near = self.watching or any(ray[0] in self.sense.enemies for ray in self.sense.rays(square))
        return self.sense.danger[square] if near else 0.0
