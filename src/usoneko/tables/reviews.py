"""A bounded queue of reviews, whose results are kept in the store."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version

from usoneko.core.errors import UsonekoError
from usoneko.core.options import check_seat
from usoneko.core.text import Json
from usoneko.tables import archive, jobs, limits
from usoneko.tables.compute import Lane, queue_full
from usoneko.tables.manager import Manager
from usoneko.tables.store import Stored

_KEPT_SECONDS = 60  # an answer that is not in the store waits this long to be collected


@dataclass
class _Job:
    client: str
    task: "asyncio.Task[Json] | None" = None
    progress: float | None = None


class Reviews:
    def __init__(self, manager: Manager) -> None:
        self._manager = manager
        self._jobs: dict[tuple[str, int], _Job] = {}
        self._version = version("usoneko")  # a newer engine reviews afresh

    async def poll(self, table_id: str, seat: int, client: str) -> Json:
        """Queues the review if need be. Ask again until `status`, `queued` or `running`, becomes `done`.

        Returns `status`, `progress` from 0 to 1, the number of reviews `ahead`, and the `review` or None.
        """
        key = table_id, seat
        if key not in self._jobs:
            if (review := await self._manager.store.analysis(table_id, self._name(seat))) is not None:
                return _answer("done", 1, review=review)
            stored = await archive.find(self._manager, table_id)
            check_seat(seat, len(stored.config.seats))
            if key not in self._jobs:
                self._queue(stored, seat, client)
        job = self._jobs[key]
        if job.task and job.task.done():
            del self._jobs[key]
            return _answer("done", 1, review=job.task.result())
        ahead = [other is job for other in self._waiting()].index(True)
        return _answer("queued" if ahead else "running", job.progress or 0, ahead)

    def close(self) -> None:
        for job in self._jobs.values():
            if job.task:
                job.task.cancel()

    def _name(self, seat: int) -> str:
        return f"review {seat} {self._version}"

    def _waiting(self) -> list[_Job]:
        return [job for job in self._jobs.values() if job.task and not job.task.done()]

    def _queue(self, stored: Stored, seat: int, client: str) -> None:
        waiting = self._waiting()
        mine = sum(job.client == client for job in waiting)
        if len(waiting) >= limits.ANALYSES or mine >= limits.ANALYSES_PER_CLIENT:
            raise queue_full()
        key, job = (stored.config.id, seat), _Job(client)

        def forget() -> None:
            if self._jobs.get(key) is job:
                del self._jobs[key]

        def finished(task: "asyncio.Task[Json]") -> None:
            if not task.cancelled():
                task.exception()  # already logged; the next poll raises it
                task.get_loop().call_later(_KEPT_SECONDS, forget)

        self._jobs[key] = job
        job.task = asyncio.create_task(self._work(job, stored, seat))
        job.task.add_done_callback(finished)

    async def _work(self, job: _Job, stored: Stored, seat: int) -> Json:
        def report(done: float) -> None:
            job.progress = done

        config, steps = stored.config, stored.steps
        review = await self._manager.compute.run(
            jobs.review, config, steps, seat, lane=Lane.REVIEW, progress=report
        )
        with suppress(UsonekoError):  # a full disk costs only the cache
            await self._manager.store.save_analysis(stored.config.id, self._name(seat), review)
        return review


def _answer(status: str, progress: float, ahead: int = 0, review: Json | None = None) -> Json:
    return {"status": status, "progress": progress, "ahead": ahead, "review": review}
