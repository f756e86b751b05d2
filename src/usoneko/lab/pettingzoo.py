"""The games as PettingZoo AEC environments. Needs the `pettingzoo` extra; see docs/research.md."""

import random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from usoneko.core.options import one_of
from usoneko.core.views import to_data
from usoneko.games import library
from usoneko.games.turns import Turns

__all__ = ["env"]

_RENDER_MODES = ("ansi", "human")


def env(game: str, *, version: int = 0, render_mode: str | None = None, **options: Any) -> Any:
    """One episode is one match, with the options of `usoneko.start`. `version` names the encoding."""
    one_of("version", version, [0])
    return OrderEnforcingWrapper(
        _Env(game, one_of("render_mode", render_mode, [None, *_RENDER_MODES]), options)
    )


class _Env(AECEnv):  # type: ignore[misc]
    def __init__(self, game: str, render_mode: str | None, options: dict[str, Any]) -> None:
        super().__init__()
        self.metadata = {
            "name": f"usoneko_{game}_v0",
            "render_modes": [*_RENDER_MODES],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self._rng = random.Random(options.pop("seed", None))
        self._game, self._options = game, options
        self._turns = Turns(library.start(game, **options))
        encoding, view = self._turns.encoding, self._turns.state.view(0)
        self._action_count = encoding.action_count(view)
        self.possible_agents = [f"player_{seat}" for seat in range(len(self._turns.state.scores))]
        self.action_spaces = {agent: spaces.Discrete(self._action_count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, encoding.shape(view), np.float32),
                action_mask=spaces.Box(0, 1, (self._action_count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals as `usoneko.start` does, and also decides the later episodes that are given none."""
        if seed is None:
            seed = self._rng.getrandbits(128)
        else:
            self._rng.seed(int(seed))
        self._turns = Turns(library.start(self._game, seed=int(seed), **self._options))
        self.agents = [*self.possible_agents]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._turns.seat or 0]

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(self._action_count, np.int8)
        if seat == self._turns.seat:
            mask[self._turns.legal] = 1
        return {"observation": self._turns.observation(seat), "action_mask": mask}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._turns = self._turns.after(action)
        if self._turns.seat is None:
            self.rewards = dict(zip(self.agents, self._turns.returns(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self.agents[self._turns.seat]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        picture = self._turns.encoding.picture(to_data(self._turns.state.view(None).snapshot()))
        if self.render_mode == "human":
            print(picture)
        return picture if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass
