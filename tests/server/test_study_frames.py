import asyncio

import pytest

import usoneko
from tests.helpers import random_play
from usoneko.server.study_frames import changes, film, position
from usoneko.tables.config import Seat, new_config
from usoneko.tables.play import Play
from usoneko.tables.store import Stored


def test_changes_name_only_what_changed():
    old = {"same": 1, "seats": [{"river": []}, {"river": [], "wind": 1}], "ready": {"5m": 1}}
    new = {"same": 1, "seats": [{"river": []}, {"river": ["1z"], "wind": 1}], "ready": {}}
    assert [*changes(old, new)] == [(("seats", 1, "river"), ["1z"]), (("ready",), {})]
    assert [*changes(None, new)] == [((), new)]


@pytest.mark.parametrize(
    "work", [lambda stored: film(stored, None), lambda stored: position(stored, len(stored.steps))]
)
def test_other_tasks_get_a_turn_after_every_step_of_a_long_match(work):
    *_, state = random_play(usoneko.start("mahjong", players=4, rounds=2, seed=1), seed=1)
    config = new_config("mahjong", state.recorded_options(), [Seat()] * 4, "")
    stored = Stored(config, Play.of(state).progress, [*state.steps])

    async def count_turns():
        task, turns = asyncio.create_task(work(stored)), 0
        while not task.done():
            await asyncio.sleep(0)
            turns += 1
        assert task.result()
        return turns

    assert asyncio.run(count_turns()) >= len(state.steps) > 300
