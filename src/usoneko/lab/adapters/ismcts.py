"""OpenSpiel's Python ISMCTS as one of our bots. It searches worlds that are invented from its view."""

import random
from typing import Any

import numpy as np
from open_spiel.python.algorithms.ismcts import ISMCTSBot

from usoneko.core.game import Action
from usoneko.games.doubt.research import resample as doubt_resample
from usoneko.games.doubt.rules.position import Phase
from usoneko.games.doubt.rules.view import View as DoubtView
from usoneko.games.mahjong.research import resample as mahjong_resample
from usoneko.games.mahjong.rules.view import View as MahjongView
from usoneko.lab.adapters.spiel import DoubtGame, MahjongGame, SpielState

_SIMULATIONS = 200
_SIMULATIONS_A_WORLD = 10  # inventing a world means replaying the match, which costs more than a rollout
_EXPLORATION = 2.0


class IsmctsBot:
    def __init__(self, seed: int, effort: float) -> None:
        self._seed = seed
        self._simulations = max(2, round(_SIMULATIONS * effort))  # the first only creates the root

    def act(self, view: DoubtView | MahjongView) -> Action:
        rng = random.Random(f"{self._seed}:{view.seat}:{len(view.events)}")
        if len(view.legal) == 1 or (isinstance(view, DoubtView) and view.phase is Phase.SETUP):
            return rng.choice(view.legal)  # random rollouts cannot tell one set-up from another
        worlds = _Worlds(view, rng)
        bot = ISMCTSBot(
            worlds.game,
            _Rollout(rng),
            _EXPLORATION,
            self._simulations,
            max_world_samples=-(-self._simulations // _SIMULATIONS_A_WORLD),
            random_state=np.random.RandomState(rng.getrandbits(32)),
        )
        bot.set_resampler(lambda state, player: worlds.invent())  # OpenSpiel's own sampler has no seed
        root = worlds.invent()
        chosen = root.action_to_string(int(bot.step(root)))
        return next(action for action in view.legal if str(action) == chosen)


class _Worlds:
    def __init__(self, view: DoubtView | MahjongView, rng: random.Random) -> None:
        self._view, self._rng = view, rng
        self.game: DoubtGame | MahjongGame
        if isinstance(view, DoubtView):
            self.game = DoubtGame(view.options.to_data() | {"best_of": 1})  # only the game in hand
        else:
            players, dragons, rounds, rules = view.options
            self.game = MahjongGame({"players": players, "dragons": dragons, "rounds": rounds}, rules)

    def invent(self) -> SpielState:
        view, rng = self._view, self._rng
        if isinstance(view, DoubtView):
            return self.game.replayed(
                doubt_resample.history(doubt_resample.games(view.events)[-1], view.options, rng)
            )
        return self.game.replayed(mahjong_resample.history(self.game.root, view, view.table.number, rng))


class _Rollout:
    """Random play to the end of the game, or of the mahjong hand, where the standings so far count."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def prior(self, state: Any) -> list[tuple[int, float]]:
        legal = state.legal_actions()
        return [(action, 1 / len(legal)) for action in legal]

    def evaluate(self, state: SpielState) -> list[float]:
        node = state.node
        while node.wall is None and node.turns.seat is not None:
            node = node.after(self._rng.choice(node.turns.legal))
        return node.turns.codec.returns(node.turns.state)
