"""Worker processes for whatever is too slow for the event loop. One that dies or hangs is replaced.

The work is in three lanes, so that none can starve another: simple bots, which need no compiling; strong
bots, hints and routes' errands; and reviews.
"""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, cast

from usoneko.core.errors import UsonekoError
from usoneko.core.game import FIRST_COMPILED_LEVEL, View
from usoneko.core.text import Json, Text
from usoneko.server import jobs
from usoneko.tables import limits

log = logging.getLogger("usoneko")

SILENCE = 600.0  # seconds without a word from a worker, which may be compiling on a slow machine
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def queue_full() -> UsonekoError:
    return UsonekoError("queue_full", Text("the server has too much to work out just now; try again shortly"))


class Pool:
    """Up to `size` processes, started as they are needed."""

    def __init__(self, size: int, niceness: int) -> None:
        self.processes: set[Process] = set()
        self._idle: list[Process] = []
        self._free = asyncio.Semaphore(size)
        self._niceness = niceness

    async def run(self, target: str, *args: object, progress: Callable[[float], None] | None = None) -> Any:
        """Calls "module:function". If `progress` is given, the function gets one as its last argument."""
        request = jobs.packet((target, args, progress is not None))
        async with self._free:
            process, kind, value = None, "failure", None
            try:
                process = await self._take()
                kind, value = await self._converse(process, request, progress)
                self._idle.append(process)
            except BaseException as error:
                if process:
                    await self._end(process)
                if not isinstance(error, OSError | EOFError):  # TimeoutError is an OSError
                    raise
                value = f"the process was lost ({type(error).__name__})"
        if kind == "refusal":
            raise cast(UsonekoError, value)
        if kind == "failure":
            log.error("a worker failed in %s: %s", target, value)
            raise UsonekoError("worker_failed", Text("the server could not work that out; try again"))
        return value

    async def trim(self, keep: int) -> None:
        while len(self._idle) > keep:
            await self._end(self._idle.pop(0))

    async def close(self) -> None:
        for process in [*self.processes]:
            await self._end(process)

    async def _take(self) -> Process:
        while self._idle:
            if (process := self._idle.pop()).returncode is None:
                return process
            await self._end(process)
        # -P: files in the folder that the server was started from must not be importable.
        command = sys.executable, "-P", "-m", jobs.__name__, str(self._niceness)
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, env=os.environ | _ONE_THREAD
        )
        self.processes.add(process)
        return process

    async def _converse(
        self, process: Process, request: bytes, progress: Callable[[float], None] | None
    ) -> tuple[str, Any]:
        assert process.stdin and process.stdout
        process.stdin.write(request)
        while True:
            async with asyncio.timeout(SILENCE):
                length = int.from_bytes(await process.stdout.readexactly(jobs.LENGTH_BYTES))
                kind, value = pickle.loads(await process.stdout.readexactly(length))
            if kind != "progress":
                return kind, value
            if progress:
                progress(value)

    async def _end(self, process: Process) -> None:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
        await process.wait()
        self.processes.discard(process)


class Workers:
    def __init__(self) -> None:
        size = min(max(os.cpu_count() or 1, 2), 6)
        self.simple, self.strong, self.reviews = Pool(2, 0), Pool(size, 2), Pool(1, 10)
        self._errand_room = asyncio.Semaphore(size - 1)  # one worker is always left for bots
        self._errands = 0
        self._warming: dict[str, asyncio.Task[None]] = {}
        self._closed = False

    def warm_up(self, game: str) -> "asyncio.Task[None]":
        """Compiles the game's kernel in the background, once; other workers then find it in the cache."""

        async def warm() -> None:
            with suppress(UsonekoError):
                await self.strong.run(f"{jobs.__name__}:warm_up", game)

        if game not in self._warming:
            self._warming[game] = asyncio.create_task(warm())
        return self._warming[game]

    def warm_up_in_turn(self, games: Sequence[str]) -> None:
        """One at a time, which leaves a worker free. A game that somebody needs does not wait its turn."""
        if games and not self._closed:
            self.warm_up(games[0]).add_done_callback(lambda _: self.warm_up_in_turn(games[1:]))

    async def bot_turn(self, game: str, level: int, seed: int, view: View) -> str:
        pool = self.simple if level < FIRST_COMPILED_LEVEL else self.strong
        if pool is self.strong:
            await asyncio.shield(self.warm_up(game))
        return str(await pool.run(f"{jobs.__name__}:bot_turn", game, level, seed, view))

    async def hint(self, game: str, view: View) -> Json:
        await asyncio.shield(self.warm_up(game))
        return cast(Json, await self.errand(f"{jobs.__name__}:hint", game, view))

    async def errand(self, target: str, *args: object) -> Any:
        """A short job that somebody is waiting for."""
        if self._errands >= limits.ERRANDS:
            raise queue_full()
        self._errands += 1
        try:
            async with self._errand_room:
                return await self.strong.run(target, *args)
        finally:
            self._errands -= 1

    async def trim(self) -> None:
        await self.simple.trim(1)
        await self.strong.trim(1)
        await self.reviews.trim(0)

    async def close(self) -> None:
        self._closed = True
        for task in self._warming.values():
            task.cancel()
        await asyncio.gather(*self._warming.values(), return_exceptions=True)
        for pool in (self.simple, self.strong, self.reviews):
            await pool.close()
