import pytest

from tests.server.support import BOT, ME, SETUP, eventually, serving
from usoneko.tables import manager as hall


def hang_up(server, table, sockets):
    for socket in sockets:
        socket.link.close()
    eventually(lambda: not server.hall.tables[table].audience.feeds)


@pytest.mark.usefixtures("still_time")
def test_idle_tables_leave_memory_and_come_back(server):
    watched, _ = server.table_for(2)
    table, sockets = server.table_for(2)
    sockets[0].act(SETUP)
    hang_up(server, table, sockets)
    listed = sockets[1].client.get().json()
    server.pass_time(hall.IDLE / 1000)
    server.call(server.hall.put_away_idle)
    assert list(server.hall.tables) == [watched]
    assert sockets[1].client.get().json() == listed and listed["tables"][0]["you"]["turn"]
    assert list(server.hall.tables) == [watched]
    assert sockets[0].client.sit(table).view == sockets[0].view


@pytest.mark.usefixtures("still_time")
def test_a_clock_runs_out_at_a_table_that_left_memory(server):
    table, sockets = server.table_for(2, options={"best_of": 1}, clock={"initial": 86_400})
    sockets[0].act(SETUP)
    hang_up(server, table, sockets)
    server.pass_time(3600)
    server.call(server.hall.put_away_idle)
    assert not server.hall.tables
    server.pass_time(86_400)
    server.call(server.hall._alarms[table]._run)
    (finished,) = eventually(lambda: sockets[0].client.get(finished=True).json()["tables"])
    assert finished["outcome"] == {"winner": 0, "reason": "timeout"}


def test_a_bot_finishes_its_turn_after_a_restart(tmp_path):
    with serving(tmp_path) as server:
        server.call(lambda: setattr(server.hall.workers.simple._free, "_value", 0))  # no bot gets to think
        client = server.client()
        table = client.create(seats=[ME, BOT])
        assert client.sit(table).act(SETUP) == "ack"
    with serving(tmp_path) as server:
        socket = server.client(client.token).sit(table)
        socket.until(lambda: socket.view["phase"] == "move")
