"""The classes that OpenSpiel sees. Importing this module registers each game that has a `research.tree`."""

import random
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pyspiel

from usoneko.core.text import Json
from usoneko.games import library, registry
from usoneko.games.game_tree import GameTree, Node


def _game_type(game: str, tree: GameTree) -> Any:
    chance = pyspiel.GameType.ChanceMode
    return pyspiel.GameType(
        short_name=f"usoneko_{game}_v0",
        long_name=str(registry.game(game).TITLE),
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if tree.CHANCE_OUTCOMES else chance.DETERMINISTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=tree.MOST_PLAYERS,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=tree.PARAMETERS,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, game: str, parameters: Json | None = None, options: Json | None = None) -> None:
        """`options` stand in for the parameters where a game string cannot say them."""
        self.name = game
        self.tree: GameTree = registry.part(game, "research.tree")
        parameters = self.tree.PARAMETERS | (parameters or {})
        state = library.start(game, seed=0, **(options or self.tree.options(parameters)))
        self.root = self.tree.root(state)
        info = pyspiel.GameInfo(
            num_distinct_actions=self.root.turns.encoding.action_count(state.view(0)),
            max_chance_outcomes=len(self.tree.CHANCE_OUTCOMES),
            num_players=len(state.scores),
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self.tree.max_length(state),
        )
        super().__init__(_game_type(game, self.tree), info, parameters)

    def __reduce__(self) -> tuple[Any, ...]:
        """OpenSpiel's own pickling would drop `root`."""
        return SpielGame, (self.name, self.get_parameters())

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def replayed(self, actions: Iterable[int]) -> "SpielState":
        state = self.new_initial_state()
        for action in actions:
            state.apply_action(action)
        return state

    def make_py_observer(self, iig_obs_type: Any = None, params: Json | None = None) -> "_Observer":
        if isinstance(iig_obs_type, dict):  # how OpenSpiel asks for the default
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise ValueError("the only observations are one player's, with the public information")
        turns = self.root.turns
        return _Observer(None if kind.perfect_recall else turns.encoding.shape(turns.state.view(0)))


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.node: Node = game.root

    def current_player(self) -> Any:
        if self.node.is_chance:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.node.turns.seat is None else self.node.turns.seat

    def _legal_actions(self, player: int) -> list[int]:
        return self.node.turns.legal

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.node.chances()

    def _apply_action(self, action: int) -> None:
        self.node = self.node.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return str(self.get_game().tree.CHANCE_OUTCOMES[action])
        return self.node.turns.encoding.name(self.node.turns.known(player)[0], action)

    def is_terminal(self) -> bool:
        return self.node.turns.seat is None

    def returns(self) -> list[float]:
        return self.node.turns.returns()

    def resample_from_infostate(
        self, player_id: int, probability_sampler: Callable[[], float]
    ) -> "SpielState":
        """Another state that this player cannot tell from this one, made from the player's view alone."""
        game: SpielGame = self.get_game()
        rng = random.Random(probability_sampler())
        return game.replayed(game.tree.resample(game.root, self.node, player_id, rng))

    def __str__(self) -> str:
        return str(self.node)


class _Observer:
    """Without a shape, it gives information states, which have no tensor."""

    def __init__(self, shape: tuple[int, ...] | None) -> None:
        self.dict = {"observation": np.zeros(shape, np.float32)} if shape else {}
        self.tensor = self.dict["observation"].reshape(-1) if shape else None

    def set_from(self, state: SpielState, player: int) -> None:
        if self.dict:
            node = state.node
            self.dict["observation"][:] = 0 if node.is_chance else node.turns.observation(player)

    def string_from(self, state: SpielState, player: int) -> str:
        return state.node.observation_string(player) if self.dict else state.node.information_state(player)


def _register(game: str, tree: GameTree) -> None:
    # A class: OpenSpiel releases its factories after Python has stopped, and a function would crash then.
    class Registered(SpielGame):
        def __init__(self, params: Json | None = None) -> None:
            super().__init__(game, params)

    pyspiel.register_game(_game_type(game, tree), Registered)


for _name, _tree in registry.parts("research.tree").items():
    _register(_name, _tree)
