"""Worker processes for whatever is too slow for the event loop. One that dies or hangs is replaced.

There are three pools, so that no kind of work can starve another: one for simple bots, which need no
compiling; one for strong bots and people's requests; and one for reviews.
"""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text
from usoneko.server import worker_process
from usoneko.tables import limits
from usoneko.tables.compute import Lane, queue_full

T = TypeVar("T")
log = logging.getLogger("usoneko")

SILENCE = 600.0  # seconds without a word from a worker, which may be compiling on a slow machine
TRIM_EVERY = 600  # seconds
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


class Pool:
    """Up to `size` processes, started as they are needed."""

    def __init__(self, size: int, niceness: int) -> None:
        self.processes: set[Process] = set()
        self._idle: list[Process] = []
        self._free = asyncio.Semaphore(size)
        self._niceness = niceness

    async def run(
        self, function: Callable[..., T], *args: object, progress: Callable[[float], None] | None = None
    ) -> T:
        request = worker_process.packet((function, args, progress is not None))
        async with self._free:
            process, kind, value = None, "failure", None
            try:
                process = await self._take()
                kind, value = await self._exchange(process, request, progress)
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
            log.error("a worker failed in %s: %s", function.__name__, value)
            raise UsonekoError("worker_failed", Text("the server could not work that out; try again"))
        return cast(T, value)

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
        command = sys.executable, "-P", "-m", worker_process.__name__, str(self._niceness)
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, env=os.environ | _ONE_THREAD
        )
        self.processes.add(process)
        return process

    async def _exchange(
        self, process: Process, request: bytes, progress: Callable[[float], None] | None
    ) -> tuple[str, Any]:
        assert process.stdin and process.stdout
        process.stdin.write(request)
        while True:
            async with asyncio.timeout(SILENCE):
                length = int.from_bytes(await process.stdout.readexactly(worker_process.LENGTH_BYTES))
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
    """The server's `Compute`."""

    def __init__(self) -> None:
        size = min(max(os.cpu_count() or 1, 2), 6)
        self.simple, self.strong, self.reviews = Pool(2, 0), Pool(size, 2), Pool(1, 10)
        self._request_slots = asyncio.Semaphore(size - 1)  # one worker is always left for bots
        self._requests = 0
        self._compiling: dict[str, asyncio.Task[None]] = {}
        self._background = [asyncio.create_task(self._trim_regularly())]

    async def run(
        self,
        function: Callable[..., T],
        *args: object,
        lane: Lane = Lane.REQUEST,
        kernels: str | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> T:
        if kernels:
            await self._compiled(kernels)
        if lane is not Lane.REQUEST:
            pools = {Lane.SIMPLE_BOT: self.simple, Lane.STRONG_BOT: self.strong, Lane.REVIEW: self.reviews}
            return await pools[lane].run(function, *args, progress=progress)
        if self._requests >= limits.WAITING_REQUESTS:
            raise queue_full()
        self._requests += 1
        try:
            async with self._request_slots:
                return await self.strong.run(function, *args, progress=progress)
        finally:
            self._requests -= 1

    def warm_up(self, games: Sequence[str]) -> None:
        """Compiles the games' kernels in the background, one at a time so that a worker stays free."""

        async def compile_in_turn() -> None:
            for game in games:
                await self._compiled(game)

        self._background.append(asyncio.create_task(compile_in_turn()))

    async def close(self) -> None:
        tasks = [*self._background, *self._compiling.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for pool in (self.simple, self.strong, self.reviews):
            await pool.close()

    async def _compiled(self, game: str) -> None:
        """Waits for one worker to compile the game's kernels. The others then find them in the cache."""

        async def compile_once() -> None:
            with suppress(UsonekoError):
                await self.strong.run(worker_process.warm_up, game)

        if game not in self._compiling:
            self._compiling[game] = asyncio.create_task(compile_once())
        await asyncio.shield(self._compiling[game])

    async def _trim_regularly(self) -> None:
        while True:
            await asyncio.sleep(TRIM_EVERY)
            await self.simple.trim(1)
            await self.strong.trim(1)
            await self.reviews.trim(0)
