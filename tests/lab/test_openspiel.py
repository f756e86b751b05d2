import copy
import pickle
import random
from itertools import islice

import pyspiel
import pytest

import usoneko.lab.openspiel  # noqa: F401
from tests.lab.players import RANDOM
from usoneko.games.mahjong.bots.first_opponent import FirstOpponent
from usoneko.lab.arena import arena
from usoneko.lab.runner import Runner

SMALL_DOUBT = "usoneko_doubt_v0(pieces=11223K,drops=True,best_of=3)"


@pytest.mark.parametrize(
    ("name", "serialize"),
    [
        ("usoneko_doubt_v0", False),
        ("usoneko_doubt_v0(pieces=1223K,drops=True,orthogonal=True,best_of=3)", True),
        ("usoneko_mahjong_v0(players=2,house_rules=first-steps)", True),
        ("usoneko_mahjong_v0(players=3,dragons=True)", False),
    ],
)
def test_openspiels_own_checks(name, serialize):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=serialize, verbose=False)


def states(name, seed):
    """A match with doubts, drops, riichi and claims in it, which uniform play would hardly reach."""
    rng, state = random.Random(seed), pyspiel.load_game(name).new_initial_state()
    while not state.is_terminal():
        yield state
        actions = state.legal_actions()
        if "doubt" in name:
            action = 4 if 4 in actions and rng.random() < 0.15 else rng.choice(actions)
        elif state.is_chance_node() or 57 in actions:
            action = rng.choice(actions)
        else:
            chosen = FirstOpponent().act(state.node.turns.state.view(state.current_player()))
            action = state.string_to_action(str(chosen))
        state.apply_action(action)
    yield state


def given_to(state, player):
    return (
        state.information_state_string(player),
        state.observation_string(player),
        state.observation_tensor(player),
        state.legal_actions(player) if state.current_player() == player else None,
    )


def check_twin(state, player, rng):
    """Whether the twin differs in its secrets. Nothing that the player is given may differ."""
    twin = state.resample_from_infostate(player, rng.random)
    ours, theirs = given_to(state, player), given_to(twin, player)
    assert ours[:3] == theirs[:3]
    assert ours[3] in (None, theirs[3])
    # The next twin is the same from either, so nothing of the true secrets is carried over.
    again = [each.resample_from_infostate(player, lambda: 0.5).history() for each in (state, twin)]
    assert again[0] == again[1]
    return str(twin) != str(state)


@pytest.mark.parametrize("seed", range(3))
def test_doubt_twins_look_the_same(seed):
    rng = random.Random(seed)
    differs = [
        check_twin(state, rng.randrange(2), rng)
        for state in states(SMALL_DOUBT, seed)
        if rng.random() < 0.3 or state.is_terminal()
    ]
    assert sum(differs) > len(differs) / 2


@pytest.mark.parametrize(
    ("options", "seed"), [("players=2", 1), ("players=3,dragons=True", 2), ("players=5", 3)]
)
def test_mahjong_twins_look_the_same(options, seed):
    rng, differs, claims = random.Random(seed), [], 0
    for state in states(f"usoneko_mahjong_v0({options})", seed):
        if state.node.turns.state.table.number > 3:
            break
        if claim := not state.is_chance_node() and 57 in state.legal_actions():
            differs += [check_twin(state, player, rng) for player in range(state.num_players())]
        elif state.is_terminal() or rng.random() < (0.01 if state.is_chance_node() else 0.1):
            differs.append(check_twin(state, rng.randrange(state.num_players()), rng))
        claims += claim
    assert claims
    assert sum(differs) > 0.8 * len(differs)


def test_every_unseen_face_is_equally_likely():
    state = pyspiel.load_game("usoneko_doubt_v0(pieces=1223K)").new_initial_state()
    for action in (0, 1, 1, 2, 3) * 2:
        state.apply_action(action)
    rng = random.Random(0)
    kings = [state.resample_from_infostate(0, rng.random).history()[5:].index(3) for _ in range(500)]
    assert all(70 < kings.count(file) < 130 for file in range(5))


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("doubt", {"pieces": "1223K", "best_of": 3}),
        ("mahjong", {"players": 2, "house_rules": {"starting_score": 1000}}),
    ],
)
def test_openspiels_ismcts_plays_in_the_arena_and_follows_its_seed(game, options):
    def play():
        return arena(
            game, "openspiel-ismcts", RANDOM, games=2, effort=0.015, options=options, runner=Runner(1)
        )

    result = play()
    assert result.games == 2
    assert result.deals == play().deals


@pytest.mark.parametrize("name", [SMALL_DOUBT, "usoneko_mahjong_v0(players=2)"])
def test_games_and_states_can_be_sent_to_another_process(name):
    state = next(islice(states(name, 1), 12 if "doubt" in name else 105, None))
    game = pickle.loads(pickle.dumps(state.get_game()))
    assert str(game.new_initial_state()) == str(pyspiel.load_game(name).new_initial_state())
    for other in (pickle.loads(pickle.dumps(state)), copy.deepcopy(state)):
        assert (other.history(), given_to(other, 0)) == (state.history(), given_to(state, 0))
        assert given_to(other.resample_from_infostate(0, lambda: 0.5), 0) == given_to(state, 0)
