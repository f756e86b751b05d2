"""The classes that OpenSpiel sees. Importing this module registers both games."""

import random
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pyspiel

from usoneko.core.text import Json
from usoneko.games import library
from usoneko.games.doubt.research import resample as doubt_resample
from usoneko.games.doubt.rules.referee import MOVE_LIMIT
from usoneko.games.doubt.rules.view import View as DoubtView
from usoneko.games.mahjong.research import resample as mahjong_resample
from usoneko.games.mahjong.rules import house_rules
from usoneko.games.mahjong.rules.cards import NAMES, deck
from usoneko.games.mahjong.rules.referee import MAX_DEALS_IN_A_ROW
from usoneko.games.mahjong.rules.view import View as MahjongView
from usoneko.lab.adapters.node import Node
from usoneko.lab.adapters.turns import Turns


def _game_type(game: str, title: str, most_players: int, chance: Any, parameters: Json) -> Any:
    return pyspiel.GameType(
        short_name=f"usoneko_{game}_v0",
        long_name=title,
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=chance,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=most_players,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters,
    )


# A game string cannot say "none", so the set that comes with the edition is called "edition".
_DOUBT_DEFAULTS: Json = {
    "edition": "cats",
    "pieces": "edition",
    "drops": False,
    "orthogonal": False,
    "best_of": 1,
}
_MAHJONG_DEFAULTS: Json = {"players": 4, "dragons": False, "rounds": 1, "house_rules": "standard"}
_DOUBT = _game_type("doubt", "Doubt Chess", 2, pyspiel.GameType.ChanceMode.DETERMINISTIC, _DOUBT_DEFAULTS)
_MAHJONG = _game_type(
    "mahjong", "Half Mahjong", 5, pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC, _MAHJONG_DEFAULTS
)


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, game_type: Any, parameters: Json, turns: Turns, length: int, outcomes: int) -> None:
        view = turns.state.view(0)
        info = pyspiel.GameInfo(
            num_distinct_actions=turns.codec.action_count(view),
            max_chance_outcomes=outcomes,
            num_players=len(turns.state.scores),
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=length,
        )
        super().__init__(game_type, info, parameters)
        self.root = Node.first(turns)

    def __reduce__(self) -> tuple[Any, ...]:
        """OpenSpiel's own pickling would drop `root`."""
        return type(self), (self.get_parameters(),)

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
        return _Observer(None if kind.perfect_recall else turns.codec.shape(turns.state.view(0)))


class DoubtGame(_Game):
    def __init__(self, params: Json | None = None) -> None:
        params = _DOUBT_DEFAULTS | (params or {})
        options = params | {"pieces": None if params["pieces"] == "edition" else params["pieces"]}
        state = library.start("doubt", **options)
        # Each move can be followed by a doubt and a penalty.
        longest = 2 * len(state.recorded_options()["pieces"]) + 3 * (MOVE_LIMIT + 1)
        super().__init__(_DOUBT, params, Turns(state), params["best_of"] * longest, 0)


class MahjongGame(_Game):
    def __init__(self, params: Json | None = None, rules: house_rules.HouseRules | None = None) -> None:
        params = _MAHJONG_DEFAULTS | (params or {})
        options = params | {"house_rules": rules or house_rules.from_argument(params["house_rules"])}
        state = library.start("mahjong", seed=0, **options)
        hands = params["rounds"] * params["players"] * MAX_DEALS_IN_A_ROW
        # Each card is dealt, and at most discarded once and then answered by every other seat.
        longest = len(deck(params["dragons"])) * (1 + params["players"])
        super().__init__(_MAHJONG, params, Turns(state), hands * longest, len(NAMES))


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.node = game.root

    def current_player(self) -> Any:
        if self.node.wall is not None:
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
            return f"deal {NAMES[action]}"
        return self.node.turns.codec.name(self.node.turns.known(player)[0], action)

    def is_terminal(self) -> bool:
        return self.node.turns.seat is None

    def returns(self) -> list[float]:
        return self.node.turns.returns()

    def resample_from_infostate(
        self, player_id: int, probability_sampler: Callable[[], float]
    ) -> "SpielState":
        """Another state that this player cannot tell from this one, made from the player's view alone."""
        rng, game, wall = random.Random(probability_sampler()), self.get_game(), self.node.wall
        view, placed = self.node.turns.known(player_id)
        if isinstance(view, DoubtView):
            games = doubt_resample.games(view.events)
            actions = [n for events in games for n in doubt_resample.history(events, view.options, rng)]
            return game.replayed([*actions, *placed])  # type: ignore[no-any-return]
        assert isinstance(view, MahjongView)
        actions = mahjong_resample.history(game.root, view, view.table.number - (wall is not None), rng)
        return game.replayed([*actions, *rng.sample(deck(view.options.dragons), len(wall or ()))])  # type: ignore[no-any-return]

    def __str__(self) -> str:
        """Everything, face up."""
        if self.node.wall is not None:
            return f"dealing {''.join(NAMES[card] for card in self.node.wall)}"
        turns = self.node.turns
        return turns.codec.picture(turns.state.revealed()) + (
            f"\nplaced {[*turns.placed]}" if turns.placed else ""
        )


class _Observer:
    """Without a shape, it gives information states, which have no tensor."""

    def __init__(self, shape: tuple[int, ...] | None) -> None:
        self.dict = {"observation": np.zeros(shape, np.float32)} if shape else {}
        self.tensor = self.dict["observation"].reshape(-1) if shape else None

    def set_from(self, state: SpielState, player: int) -> None:
        if self.dict:
            node = state.node
            self.dict["observation"][:] = node.turns.observation(player) if node.wall is None else 0

    def string_from(self, state: SpielState, player: int) -> str:
        return state.node.observation_string(player) if self.dict else state.node.information_state(player)


pyspiel.register_game(_DOUBT, DoubtGame)
pyspiel.register_game(_MAHJONG, MahjongGame)
