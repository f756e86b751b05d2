"""OpenSpiel's Python ISMCTS as one of our bots. It searches worlds that are sampled from its view."""

import random
from typing import Any

import numpy as np
from open_spiel.python.algorithms.ismcts import ISMCTSBot

from usoneko.core.game import Action, View
from usoneko.games import registry
from usoneko.games.game_tree import GameTree
from usoneko.lab.adapters.spiel import SpielGame, SpielState

_SIMULATIONS = 200
_SIMULATIONS_A_WORLD = 10  # sampling a world means replaying the match, which costs more than a rollout
_EXPLORATION = 2.0


class IsmctsBot:
    def __init__(self, game: str, seed: int, effort: float) -> None:
        self._game, self._seed = game, seed
        self._tree: GameTree = registry.part(game, "research.tree")
        self._simulations = max(2, round(_SIMULATIONS * effort))  # the first only creates the root

    def act(self, view: View) -> Action:
        rng = random.Random(f"{self._seed}:{view.seat}:{len(view.events)}")
        options = self._tree.search_options(view)
        if len(view.legal) == 1 or options is None:
            return rng.choice(view.legal)
        game = SpielGame(self._game, options=options)

        def sample_world() -> SpielState:
            return game.replayed(self._tree.search_history(game.root, view, rng))

        bot = ISMCTSBot(
            game,
            _Rollout(rng),
            _EXPLORATION,
            self._simulations,
            max_world_samples=-(-self._simulations // _SIMULATIONS_A_WORLD),
            random_state=np.random.RandomState(rng.getrandbits(32)),
        )
        bot.set_resampler(lambda state, player: sample_world())  # OpenSpiel's own sampler has no seed
        root = sample_world()
        chosen = root.action_to_string(int(bot.step(root)))
        return next(action for action in view.legal if str(action) == chosen)


class _Rollout:
    """Random play to the end of the game or to the next chance node, where the standings so far count."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def prior(self, state: Any) -> list[tuple[int, float]]:
        legal = state.legal_actions()
        return [(action, 1 / len(legal)) for action in legal]

    def evaluate(self, state: SpielState) -> list[float]:
        node = state.node
        while not node.is_chance and node.turns.seat is not None:
            node = node.after(self._rng.choice(node.turns.legal))
        return node.turns.encoding.returns(node.turns.state)
