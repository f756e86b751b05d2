import asyncio

from tests.server.support import BOT, ME, SETUP, eventually, fake_job, serving
from usoneko.tables import jobs, manager


def hang_up(server, table, sockets):
    for socket in sockets:
        socket.link.close()
    eventually(lambda: not server.manager.tables[table].audience.outboxes)


def test_idle_tables_leave_memory_and_come_back(server):
    watched, _ = server.table_for(2)
    table, sockets = server.table_for(2)
    sockets[0].act(SETUP)
    hang_up(server, table, sockets)
    listed = sockets[1].client.get().json()
    server.pass_time(manager.IDLE / 1000)
    server.call(server.manager.unload_idle)
    assert list(server.manager.tables) == [watched]
    assert sockets[1].client.get().json() == listed and listed["tables"][0]["you"]["turn"]
    assert list(server.manager.tables) == [watched]
    assert sockets[0].client.sit(table).view == sockets[0].view


def test_a_clock_runs_out_at_a_table_that_left_memory(server):
    table, sockets = server.table_for(2, options={"best_of": 1}, clock={"initial": 86_400})
    sockets[0].act(SETUP)
    hang_up(server, table, sockets)
    server.pass_time(3600)
    server.call(server.manager.unload_idle)
    assert not server.manager.tables
    server.pass_time(86_400)
    server.call(server.manager.unload_idle)
    (finished,) = eventually(lambda: sockets[0].client.get(finished=True).json()["tables"])
    assert finished["outcome"] == {"winner": 0, "reason": "timeout"}


def test_a_bot_finishes_its_turn_after_a_restart(tmp_path):
    with serving(tmp_path) as server:
        fake_job(server, jobs.bot_turn, lambda *_: asyncio.Event().wait())  # no bot finishes thinking
        client = server.client()
        table = client.create(seats=[ME, BOT])
        assert client.sit(table).act(SETUP) == "ack"
    with serving(tmp_path) as server:
        socket = server.client(client.token).sit(table)
        socket.until(lambda: socket.view["phase"] == "move")
