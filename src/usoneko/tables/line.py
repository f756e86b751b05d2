"""An assembly line for the changes that tables make in one turn of the loop.

One action runs through more code than the processor's caches hold. Doing its first stage for every table,
then its second, and so on, is faster than doing each table's whole action in turn.
"""

import asyncio
from collections.abc import Generator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from usoneko.storage.database import Database, Statement

T = TypeVar("T")

Staged = Generator[None, None, T]
"""Work that yields between its stages. Only other jobs run then, never the rest of the loop."""

Job = Generator[Sequence[Statement] | None, None, None]
"""Staged work that may also yield statements. It goes on once they are on disk, or gets the error."""

_Running = tuple[Job, "asyncio.Future[None]"]
_ENDED: list[Statement] = []


def at_once(work: Staged[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result


class Line:
    def __init__(self, database: Database) -> None:
        self._database, self._loop = database, asyncio.get_running_loop()
        self._arrived: list[_Running] = []

    def run(self, job: Job) -> "asyncio.Future[None]":
        """Ends as the job does. A job that nobody waits for any more is still finished."""
        done: asyncio.Future[None] = self._loop.create_future()
        if not self._arrived:
            self._loop.call_soon(self._begin)
        self._arrived.append((job, done))
        return done

    def _begin(self) -> None:
        jobs, self._arrived = self._arrived, []
        self._advance(jobs)

    def _advance(self, jobs: list[_Running]) -> None:
        waiting, commits = [], []
        while jobs:
            stage, jobs = jobs, []
            for running in stage:
                try:
                    statements = next(running[0], _ENDED)
                except Exception as error:
                    _end(running[1], error)
                    continue
                if statements is None:
                    jobs.append(running)
                elif statements is _ENDED:
                    _end(running[1], None)
                else:
                    waiting.append(running)
                    commits.append(self._database.commit(statements))
        if commits:  # one group, so they end together
            self._database.hand_over()
            commits[-1].add_done_callback(partial(self._resume, waiting, commits))

    def _resume(self, jobs: list[_Running], commits: "list[asyncio.Future[None]]", _: object) -> None:
        for place, commit in enumerate(commits):
            if error := commit.exception():
                job, done = jobs[place]
                jobs[place] = _failed(job, error), done
        self._advance(jobs)


def _failed(job: Job, error: BaseException) -> Job:
    """The rest of a job, in which the error is raised."""
    with suppress(StopIteration):
        yield job.throw(error)
        yield from job


def _end(done: "asyncio.Future[None]", error: BaseException | None) -> None:
    if done.cancelled():
        return
    if error:
        done.set_exception(error)
    else:
        done.set_result(None)
