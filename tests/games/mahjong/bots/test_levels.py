import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import usoneko
from tests.games.mahjong.deals import deal, play
from tests.games.mahjong.twins import twins
from tests.helpers import random_play
from usoneko.core.game import LEVELS
from usoneko.games.mahjong.bots import levels as bots


def act(level, state, seat=None, **settings):
    seat = state.to_act[0] if seat is None else seat
    return str(usoneko.bot("mahjong", level, **{"seed": 1, **settings}).act(state.view(seat)))


def free_choices(seed, **options):
    states = random_play(usoneko.start("mahjong", seed=seed, **options), seed)
    return [state for state in states if state.to_act and len(state.legal(state.to_act[0])) > 2]


def test_the_lowest_levels_and_plain_answers_need_no_numba():
    script = """
import sys, usoneko
from usoneko.games.mahjong.coach import advisor, drills
from usoneko.games.mahjong.tools import calculator
from usoneko.games.mahjong import operations
view = usoneko.start("mahjong", seed=1).view(0)
usoneko.bot("mahjong", 5)
print(*(usoneko.bot("mahjong", level).act(view) in view.legal for level in (1, 2)), end=" ")
calculator.calculate({"hand": "123m456p77s11z"}), drills.question("waits", 1), drills.question("score", 1)
print("numba" in sys.modules)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert result.stdout == "True True False\n"


@pytest.mark.parametrize("level", LEVELS)
def test_twins_get_the_same_choice(level):
    first, second = twins()
    assert first.players[0].waits != second.players[0].waits
    assert [act(level, first, seed=seed) for seed in range(5)] == [
        act(level, second, seed=s) for s in range(5)
    ]


@pytest.mark.parametrize("effort", [0, 1, 1000])
def test_every_level_acts_legally_even_after_wild_play(effort):
    for players in (2, 5):
        for state in free_choices(players, players=players, dragons=players == 2)[::17]:
            for level in LEVELS:
                assert act(level, state, effort=effort) in state.legal(state.to_act[0])


def test_a_choice_owes_nothing_to_earlier_ones_or_to_other_threads():
    states = free_choices(3)[::5]
    forwards = [act(5, state) for state in states]
    assert [(act(3, state), act(5, state))[1] for state in reversed(states)] == forwards[::-1]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda state: act(5, state), states)) == forwards


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win_and_waits_its_turn(level):
    state = deal(["234m456p34s66s", "147m147p1234z"], "5s")
    assert act(level, state) == "tsumo"
    with pytest.raises(usoneko.IllegalAction):
        act(level, state, seat=1)


def test_the_higher_levels_give_up_a_little_speed_for_a_dear_hand():
    state = deal(["123m123p134s4z", "147m147p1234z"], "4z", "2z")
    assert (act(2, state), act(3, state)) == ("riichi 1s", "riichi 4s")


def test_the_defenders_fold_a_far_hand_against_a_riichi():
    hands = ["123m567p234s4z", "2457m246p55s1z", "147m147p147s2z"]
    state = play(deal(hands, "5s 3z"), "riichi 5s")
    assert act(2, state) != "discard 5s"
    assert act(4, state) == act(5, state) == "discard 5s"


def test_yardsticks_are_made_from_a_seed_and_an_effort():
    view = usoneko.start("mahjong", seed=1).view(0)
    assert all(make(1, 1.0).act(view) in view.legal for make in bots.YARDSTICKS.values())
