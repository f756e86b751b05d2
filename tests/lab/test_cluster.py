"""A real scheduler and two workers, each its own process, all on loopback."""

import os
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack

import dask
import pytest
from distributed import Client

from tests.lab.players import RANDOM, RESIGNER
from usoneko.core.errors import UsonekoError
from usoneko.games.mahjong.research import balance as mahjong
from usoneko.lab import cluster
from usoneko.lab.arena import arena
from usoneko.lab.balance.study import study
from usoneko.lab.players import Player
from usoneko.lab.runner import Runner

# Without an explicit host, Dask listens on every interface.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

# On the doomed worker it hangs in its third match, so the run can end only if that match is played again.
BOT = """
import itertools, os, threading
from tests.lab.players import Random

made = itertools.count(1)

def make(seed):
    if os.environ.get("DOOMED") and next(made) == 3:
        print("hanging", flush=True)
        threading.Event().wait()
    return Random(seed)
"""


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed(tmp_path, monkeypatch):
    with ExitStack() as stack:

        def start(*args, **environment):
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *args, *LOOPBACK],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                cwd=tmp_path,
                env={**os.environ, **environment, "DASK_TEMPORARY_DIRECTORY": str(tmp_path)},
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        address = next(line.split()[-1] for line in scheduler.stdout if "Scheduler at:" in line)
        assert address.startswith("tcp://127.0.0.1:")
        worker = ("worker", address, "--nthreads", "1", "--no-nanny", "--memory-limit", "0")
        survivor, doomed = start(*worker), start(*worker, DOOMED="1")
        for process in (scheduler, survivor):  # a full pipe would stop them
            threading.Thread(target=process.stdout.read, daemon=True).start()
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=200)

        def kill_when_hanging():
            if "hanging\n" in doomed.stdout:
                doomed.kill()

        killer = threading.Thread(target=kill_when_hanging, daemon=True)
        killer.start()
        (home := tmp_path / "home").mkdir()  # a folder that the workers do not import from
        (home / "cluster_bot.py").write_text(BOT)
        monkeypatch.chdir(home)
        monkeypatch.setattr(cluster, "_IN_FLIGHT", 24)
        there, here = Runner(scheduler=address), Runner(workers=1)

        def duel(runner):
            return arena(
                "doubt", "cluster_bot:make", RANDOM, games=40, options={"pieces": "1223K"}, runner=runner
            )

        def figures(runner):
            return study("mahjong", mahjong.variants([2]), Player(RANDOM), 2, 5, runner).to_data()

        assert duel(there) == duel(here)
        assert doomed.wait(timeout=60) != 0
        assert figures(there) == figures(here)

        # The worker has imported both bots by now, and must not go on playing them once they are edited.
        (home / "cluster_bot.py").write_text("from tests.lab.players import Resigner as make\n")
        assert duel(there).wins == (0, 40)
        (tmp_path / "installed.py").write_text("from tests.lab.players import Random\n")
        monkeypatch.syspath_prepend(tmp_path)  # the workers' own folder
        assert arena("doubt", "installed:Random", RESIGNER, games=2, runner=there).wins == (2, 0)
        (tmp_path / "installed.py").write_text("from tests.lab.players import Random  # improved\n")
        with pytest.raises(UsonekoError, match="a different version of installed:Random"):
            arena("doubt", "installed:Random", RESIGNER, games=2, runner=there)

        with pytest.raises(UsonekoError, match="ZeroDivisionError"):
            arena("doubt", "tests.lab.players:Broken", RANDOM, games=2, runner=there)
        monkeypatch.setattr(cluster, "code_version", lambda game: "another")
        with pytest.raises(UsonekoError, match="a different version"):
            figures(there)


def test_an_address_where_nobody_answers():
    with socket.socket() as unused, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        unused.bind(("127.0.0.1", 0))
        runner = Runner(scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
        with pytest.raises(UsonekoError, match="cannot reach a Dask scheduler"):
            arena("doubt", RANDOM, RANDOM, games=2, runner=runner)
