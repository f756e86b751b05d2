"""A policy that was trained on the adapters sees the same numbers when it is handed a view."""

import random

import numpy as np
import pytest

import usoneko
from usoneko.lab import encoding, pettingzoo


@pytest.mark.parametrize("game", ["doubt", "mahjong"])
def test_a_policy_plays_the_referee_as_it_plays_the_adapter(game):
    state, table, rng = usoneko.start(game, seed=4), pettingzoo.env(game), random.Random(4)
    table.reset(seed=4)

    def policy(observation, mask):
        seen = table.observe(table.agent_selection)
        assert np.array_equal(observation, seen["observation"]) and np.array_equal(mask, seen["action_mask"])
        number = rng.choice(np.flatnonzero(mask))
        table.step(number)
        return number

    while state.to_act:
        seat = table.possible_agents.index(table.agent_selection)
        state = state.apply(seat, encoding.act(state.view(seat), policy))
    assert table.rewards[f"player_{state.outcome.winner}"] == 1


def test_a_set_up_takes_a_number_for_each_piece():
    view = usoneko.start("doubt", pieces="1223K").view(1)
    assert encoding.action(view, 3) is None
    assert encoding.action_mask(view, (3, 0))[:5].tolist() == [0, 1, 1, 0, 0]
    assert str(encoding.action(view, 1, (3, 0, 2, 1))) == "setup K1322"


def test_refusals():
    state = usoneko.start("mahjong", seed=1)
    with pytest.raises(usoneko.IllegalAction, match="action 57 is not legal"):
        encoding.action(state.view(0), 57)
    with pytest.raises(usoneko.IllegalAction, match="not your turn"):
        encoding.act(state.view(1), lambda observation, mask: 0)
    with pytest.raises(usoneko.IllegalAction, match="spectator"):
        encoding.observation(state.view(None))
