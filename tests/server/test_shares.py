"""No visitor can take more than a share of the workers or of the store."""

import asyncio
import socket
import time

import psutil

import usoneko
from tests.browser.conftest import Server as Process
from tests.helpers import random_play
from tests.server.support import ME, code, eventually, fake_job
from usoneko.games.library import printable_set
from usoneko.service.replay_frames import frames
from usoneko.tables import jobs, limits
from usoneko.tables.compute import Asker, Lane


def record(seed):
    return usoneko.dumps(list(random_play(usoneko.start("mahjong", players=2, seed=seed), seed))[6])


def upload(client, text):
    return client.http.post("/ui/records", content=text.encode())


def test_a_record_is_stored_once_however_it_is_spelt(server):
    first = upload(server.client(), record(1)).json()
    assert upload(server.client(), f"# again\r\n{record(1)}\n\n").json() == first
    assert upload(server.client(), record(2)).json() != first
    assert server.wait_for(server.manager.store.database.value("SELECT count(*) FROM tables")) == 2


def test_uploads_have_a_quota_that_spares_known_records(server, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADED_STEPS", limits.STEPS_A_TABLE + 10)
    client = server.client()
    first = upload(client, record(1)).json()
    assert code(upload(client, record(2))) == (429, "quota")
    assert upload(client, record(1)).json() == first
    assert upload(server.client(), record(2)).status_code == 200


def test_printed_sets_and_frames_are_made_once(server):
    made = []

    async def make(*args):
        made.append(args)
        return b"made"

    fake_job(server, printable_set, make)
    fake_job(server, frames, make)
    table = upload(server.client(), record(1)).json()["id"]
    for path in ("/print/mahjong.pdf", "/print/mahjong.pdf?players=3", f"/ui/replays/{table}/frames") * 2:
        with server.client().http.stream("GET", path) as answer:
            assert b"".join(answer.iter_raw()) == b"made"
    assert len(made) == 3


def test_a_request_that_was_hung_up_on_waits_no_longer(server):
    pool = server.manager.compute.strong
    holders = [Asker(f"holder {number}") for number in range(6)]
    for asker in holders:
        asyncio.run_coroutine_threadsafe(pool.run(time.sleep, 600, asker=asker), server.loop)
    with socket.create_connection(("127.0.0.1", server.port)) as link:
        link.sendall(b"GET /print/doubt.pdf HTTP/1.1\r\nHost: localhost\r\n\r\n")
        eventually(lambda: server.call(lambda: pool.queue.waiting_from("127.0.0.1")) == 1)
    eventually(lambda: server.call(lambda: pool.queue.waiting_from("127.0.0.1")) == 0)


def test_only_a_table_that_someone_has_open_gets_the_quick_lane(server):
    lanes, run = [], server.manager.compute.run

    async def noted(job, *args, lane, **options):
        lanes.append(lane)
        return await run(jobs.bot_turn, args[0], 1, *args[2:4], lane=Lane.SIMPLE_BOT)

    server.manager.compute.run = noted
    client = server.client()
    seat = client.sit(client.create(seats=[ME, {"kind": "bot", "level": 5}], options={"best_of": 1}))
    seat.play_out()
    assert (lanes[0], lanes[-1]) == (Lane.UNATTENDED_BOT, Lane.STRONG_BOT)


def test_a_busy_worker_ends_with_a_killed_server(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))  # so that it has minutes of compiling to do
    running = Process(tmp_path)
    try:
        with socket.create_connection(("127.0.0.1", running.port)) as link:
            body = b'{"kind": "discard"}'
            head = (
                f"POST /ui/drills/question HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
            )
            link.sendall(head.encode() + body)
            (worker,) = eventually(psutil.Process(running.process.pid).children)
            eventually(lambda: sum(worker.cpu_times()[:2]) > 1)
            running.process.kill()
        eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
        assert len([*(tmp_path / "cache").rglob("*.nbi")]) < 10, "it went on compiling"
    finally:
        running.process.kill()
        running.process.communicate()
