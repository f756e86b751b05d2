import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import usoneko
from usoneko.core.errors import OptionError
from usoneko.games.mahjong.rules.cards import deck, names
from usoneko.lab.pettingzoo import env

# Its advice for arrays, which its own board games with action masks do not follow either.
pytestmark = pytest.mark.filterwarnings("ignore:Observation", "ignore:Action mask numpy array is all zeros")

VARIANTS = [
    ("doubt", {"best_of": 1}),
    ("doubt", {"pieces": "1223K", "drops": True, "orthogonal": True}),
    ("mahjong", {}),
    ("mahjong", {"players": 2, "house_rules": "first-steps"}),
    ("mahjong", {"players": 5, "dragons": True}),
]


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_pettingzoos_own_checks(game, options):
    table = env(game, **options)
    for agent in table.possible_agents:
        table.action_space(agent).seed(1)
    api_test(table, num_cycles=300)
    seed_test(lambda: env(game, **options), num_cycles=30)


def first_hands(table, seed):
    table.reset(seed=seed)
    first = table.observe("player_0")["observation"].tolist()
    table.reset()
    return first, table.observe("player_0")["observation"].tolist()


def test_a_seed_decides_the_following_episodes_too():
    first, second = first_hands(env("mahjong"), 1)
    assert first != second
    assert (first, second) == first_hands(env("mahjong"), np.int64(1)) != first_hands(env("mahjong"), 2)


def test_a_game_is_played_by_the_documented_numbers():
    table = env("doubt", pieces="1223K", best_of=1, render_mode="ansi")
    table.reset()
    for action in (3, 0, 1, 1, 2) * 2:  # K1223 for both
        table.step(action)
    table.step(5 + 24 * 0 + 3 * 0 + 2)  # the piece on file a of one's own row, three squares forward
    assert table.render().splitlines()[:2] == [" 5 v? v? v? v? v?", " 4 ^?  .  .  .  ."]
    seen = table.observe("player_1")["observation"]
    assert seen[0, 0, :16].nonzero()[0].tolist() == [3]  # its own king, on its own row 0
    assert seen[1, 0, :16].nonzero()[0].tolist() == [9, 12, 14, 15]  # hidden, moved 3, just now, doubtable
    assert seen[2, 2, 16:].tolist() == pytest.approx(
        [0, 0, 0, 1, 0, 0, 0, 0, 0.1, 0.2, 0.1, 1, 0.01, 1 / 400, 0.25, 0, 0]
    )
    assert not table.observe("player_0")["action_mask"].any()
    table.step(4)
    assert table.rewards == {"player_0": -1, "player_1": 1}
    assert all(table.terminations.values())


def test_a_mahjong_observation_has_the_documented_rows():
    table = env("mahjong", players=3)
    table.reset(seed=7)
    state = usoneko.start("mahjong", players=3, seed=7)
    cards = state.view(0).player.cards
    seen = table.observe("player_0")
    assert (seen["observation"][0] * 4).tolist() == [cards.count(card) for card in range(28)]
    assert seen["action_mask"][:28].nonzero()[0].tolist() == sorted(set(cards))
    table.step(cards[0])
    dealer = table.observe("player_1")["observation"][11 + 7 * 2 :]  # two seats on from seat 1
    assert dealer[:, cards[0]].tolist() == pytest.approx([1 / 4, 1 / 18, 0, 1 / 3, 1, 0, 0])


def test_mistakes_are_refused():
    with pytest.raises(OptionError, match="version"):
        env("doubt", version=1)
    table = env("doubt")
    table.reset()
    with pytest.raises(usoneko.IllegalAction, match="action mask"):
        table.step(4)
    table.step(3)
    assert table.observe("player_0")["action_mask"].nonzero()[0].tolist() == [0, 1, 2]


def seen_by(agent, table, actions):
    table.reset()
    seen = []
    for action in actions:
        table.step(action)
        seen.append(
            ({key: array.tolist() for key, array in table.observe(agent).items()}, table.infos[agent])
        )
    return seen


def test_doubt_twins_with_other_set_ups_look_the_same():
    forward = [5 + 24 * file + distance for file, distance in ((1, 0), (0, 1), (3, 1), (4, 0))]
    twins = [(*setup, 0, 1, 1, 2, 3, *forward) for setup in ((0, 1, 1, 2, 3), (1, 3, 2, 1, 0))]
    table = env("doubt", pieces="1223K", drops=True)
    assert seen_by("player_1", table, twins[0]) == seen_by("player_1", table, twins[1])
    assert seen_by("player_0", table, twins[0]) != seen_by("player_0", table, twins[1])


def test_mahjong_twins_with_other_hidden_cards_look_the_same():
    wall = random.Random(1).sample(deck(dragons=False), 100)
    other = [*wall[:10], *wall[80:90], *wall[20:80], *wall[10:20], *reversed(wall[90:99]), wall[99]]
    twins = [env("mahjong", players=2, walls=["".join(names(each))]) for each in (wall, other)]
    drawn = wall[20:30]  # each is discarded at once
    assert seen_by("player_0", twins[0], drawn) == seen_by("player_0", twins[1], drawn)
    assert seen_by("player_1", twins[0], drawn) != seen_by("player_1", twins[1], drawn)
