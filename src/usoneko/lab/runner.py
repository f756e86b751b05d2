"""Plays a list of matches on the local cores or a cluster. The results do not depend on where."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from usoneko.core.errors import OptionError, UsonekoError
from usoneko.core.game import FIRST_COMPILED_LEVEL
from usoneko.core.text import Json, Text
from usoneko.games import registry
from usoneko.lab.journal import Journal
from usoneko.lab.match import Match, result_of
from usoneko.lab.players import import_extra

MAX_MATCHES = 1_000_000
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

Results = Generator[tuple[int, Json], None, None]


@dataclass(frozen=True, slots=True)
class Runner:
    """Where matches are played, and who is told. With one worker they are played in this process."""

    workers: int | None = None  # all cores by default
    scheduler: str | None = None
    fresh: bool = False  # forget an interrupted run of the same matches
    progress: Callable[[int, int], None] = lambda done, total: None
    notice: Callable[[Text], None] = lambda text: None

    def run(self, matches: Sequence[Match]) -> list[Json]:
        """Each match's tally, in order."""
        game = matches[0].game
        players = dict.fromkeys(player for match in matches for player in match.players)
        compiled = any(each.is_weights or (each.level or 0) >= FIRST_COMPILED_LEVEL for each in players)
        if not self.scheduler and compiled:
            # Once here, or else every worker would compile it at the same time.
            registry.bots(game).warm_up(
                lambda: self.notice(Text("Compiling the engine; this happens only once."))
            )
        for player in players:
            player.make(game, 0)  # a mistyped name fails now, before any worker starts
        journal, total = Journal(matches, self.fresh), len(matches)
        try:
            if done := len(journal.results):
                self.notice(Text("Resuming: {done} of {total} already played.", done=done, total=total))
            self.progress(done, total)
            todo = {index: match for index, match in enumerate(matches) if index not in journal.results}
            with closing(self._play(todo)) as results:
                for index, result in results:
                    journal.add(index, result)
                    self.progress(len(journal.results), total)
        finally:
            journal.close(finished=len(journal.results) == total)
        return [journal.results[index] for index in range(total)]

    def _play(self, todo: Mapping[int, Match]) -> Results:
        workers = min(self.workers or _cores(), len(todo))
        if self.scheduler and todo:
            yield from import_extra("cluster", "usoneko.lab.cluster").play(todo, self.scheduler, self.notice)
        elif workers > 1:
            yield from _play_on_cores(todo, workers)
        else:
            yield from ((index, result_of(match)) for index, match in todo.items())


def check_count(count: int, times: int = 1) -> None:
    if not 1 <= count <= MAX_MATCHES // times:
        text = Text(
            "the number of games must be from 1 to {most}, not {count}",
            most=MAX_MATCHES // times,
            count=count,
        )
        raise OptionError("bad_option", text)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # the most that Windows can wait on


@contextmanager
def _one_thread_each() -> Iterator[None]:
    """Workers inherit these. Without them, each would start a thread for every core."""
    added = [name for name in _THREAD_LIMITS if name not in os.environ]
    os.environ.update(dict.fromkeys(added, "1"))
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]


def _start_worker(parent_pipe: Any) -> None:
    """The worker lives until the parent closes the pipe or dies, so that none is ever left behind."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            parent_pipe.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # a bot that prints must not spoil the JSON
    threading.Thread(target=watch, daemon=True).start()


def _play_on_cores(todo: Mapping[int, Match], workers: int) -> Results:
    context = multiprocessing.get_context("spawn")
    parent_pipe, parent_end = context.Pipe(duplex=False)
    waiting = iter(todo.items())
    running: dict[Future[Json], int] = {}
    pool = ProcessPoolExecutor(workers, context, _start_worker, (parent_pipe,))
    with _one_thread_each(), pool, closing(parent_pipe), closing(parent_end):
        try:
            while True:
                for index, match in islice(waiting, 4 * workers - len(running)):
                    running[pool.submit(result_of, match)] = index
                if not running:
                    pool.shutdown()
                    return
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    yield running.pop(future), future.result()
        except BrokenProcessPool as error:
            text = Text("a worker process died; run the same command again to carry on")
            raise UsonekoError("worker_died", text) from error
