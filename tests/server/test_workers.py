import asyncio

import pytest

from tests.server.support import BOT, ME, SETUP
from usoneko.core.errors import UsonekoError
from usoneko.server import workers
from usoneko.tables import autoplay, limits


def run(test):
    async def main():
        crew = workers.Workers()
        try:
            await test(crew)
        finally:
            await crew.close()

    asyncio.run(main())


def test_a_worker_killed_while_thinking_is_replaced_and_the_turn_played(server):
    pool, client = server.hall.workers.simple, server.client()
    converse, killed = pool._converse, []

    async def dying(process, request, progress):
        if not killed:
            killed.append(process)
            process.kill()
        return await converse(process, request, progress)

    pool._converse = dying
    socket = client.sit(client.create(seats=[ME, BOT]))
    socket.until(
        lambda: all(ready or seat == socket.view["seat"] for seat, ready in enumerate(socket.view["ready"]))
    )
    (alive,) = pool.processes
    assert alive.pid != killed[0].pid


def test_a_match_goes_on_even_if_every_bot_fails(server):
    async def broken(game, level, seed, view):
        return "a1-a9"

    server.hall.workers.bot_turn = broken
    client = server.client()
    assert client.sit(client.create("mahjong", [ME, BOT], options={"players": 2})).play_out().view["outcome"]


def test_a_thinking_bot_stalls_no_other_table(server):
    crew = server.hall.workers
    busy = [
        asyncio.run_coroutine_threadsafe(pool.run("time:sleep", 600), server.loop)
        for pool in (crew.reviews, crew.strong, crew.simple)
    ]
    client = server.client()
    socket = client.sit(client.create(seats=[ME, BOT]))
    assert socket.act(SETUP) == "ack"
    socket.until(lambda: socket.view["phase"] == "move")
    assert not any(job.done() for job in busy)


def test_a_bot_acts_on_the_beat_however_long_it_thought(server, monkeypatch):
    slept = []

    async def sleep(seconds):
        slept.append(seconds)

    async def think(duration):
        clock = iter([0, duration])
        table = server.hall.tables[name]

        async def bot_turn(game, level, seed, view):
            return SETUP

        with monkeypatch.context() as patch:
            patch.setattr(server.hall.workers, "bot_turn", bot_turn)
            patch.setattr(server.loop, "time", lambda: next(clock))
            patch.setattr(asyncio, "sleep", sleep)
            await autoplay.Autoplay(table, server.hall.workers, pace=1)._think(0)
        return duration + slept.pop()

    name, _ = server.table_for(2)
    pauses = [server.wait_for(think(duration)) for duration in (0, 0.01, 0.7, 1.0, 1.7)]
    assert pauses == pytest.approx([0.9, 0.9, 0.9, 1.8, 1.8])


def test_refusals_pass_through_and_failures_do_not(monkeypatch, caplog):
    async def test(crew):
        with pytest.raises(UsonekoError, match="no game"):
            await crew.errand("usoneko.games.registry:game", "chess")
        with pytest.raises(UsonekoError) as caught:
            await crew.errand("builtins:int", "a secret")
        assert caught.value.code == "worker_failed"
        assert "ValueError" in caplog.text and "a secret" not in caplog.text
        assert await crew.errand("builtins:print", "") is None  # not taken for an answer

        monkeypatch.setattr(workers, "SILENCE", 0.05)
        with pytest.raises(UsonekoError):
            await crew.errand("time:sleep", 600)
        assert not crew.strong.processes

        monkeypatch.setattr(limits, "ERRANDS", 0)
        with pytest.raises(UsonekoError, match="too much"):
            await crew.errand("os:getpid")

    run(test)
