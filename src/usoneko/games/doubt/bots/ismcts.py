"""Plain information-set MCTS with random playouts: a yardstick, whose play must not change.

Each iteration deals the hidden faces evenly and descends one shared tree. Its imagined opponent
knows its pieces, so it never really bluffs.
"""

import numpy as np

from usoneko.games.doubt.bots.heuristics import Heuristics, acting_seat, rng_for, shuffled_setup
from usoneko.games.doubt.engine.belief import Belief
from usoneko.games.doubt.engine.from_view import rebuild
from usoneko.games.doubt.engine.ismcts_tree import most_visited
from usoneko.games.doubt.engine.layout import action_name
from usoneko.games.doubt.rules.actions import Action, parse
from usoneko.games.doubt.rules.position import Phase
from usoneko.games.doubt.rules.view import View

# Set so that a decision takes no less CPU time than level 5's at the same effort.
_LEAST_ITERATIONS, _FULL_ITERATIONS = 70, 3500
_MOST_WORLDS = 512


class Ismcts:
    def __init__(self, seed: int = 0, effort: float = 1.0) -> None:
        self._seed = seed
        self._iterations = _LEAST_ITERATIONS + round(_FULL_ITERATIONS * effort)

    def act(self, view: View) -> Action:
        rng = rng_for(self._seed, view)
        if view.phase is Phase.SETUP:
            return shuffled_setup(view, rng)
        if win := Heuristics(view).sure_win():
            return win
        random = np.random.default_rng(rng.getrandbits(64))
        worlds = Belief(rebuild(view), acting_seat(view)).worlds(min(self._iterations, _MOST_WORLDS), random)
        return parse(action_name(most_visited(worlds, self._iterations)))
