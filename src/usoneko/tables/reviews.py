"""A bounded queue of reviews, whose results are kept in the store."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, cast

from msgspec import Struct

from usoneko.core.errors import UsonekoError
from usoneko.core.game import Review
from usoneko.core.options import check_seat
from usoneko.core.text import Json
from usoneko.tables import archive, jobs, limits
from usoneko.tables.compute import Asker, Lane, queue_full
from usoneko.tables.manager import Manager
from usoneko.tables.store import Stored

EDITION = 6  # of the coaches; raise it when they change, so that matches are reviewed afresh
_KEPT_SECONDS = 60  # an answer that is not in the store waits this long to be collected
_PATIENCE = 20  # seconds without a poll, after which a review that has not begun is dropped


class ReviewStatus(Struct, frozen=True):
    status: Literal["queued", "running", "done"]
    progress: float  # from 0 to 1
    ahead: int = 0  # reviews before it in the queue
    review: Review | None = None


@dataclass
class _Job:
    asker: Asker
    polled: float = field(default_factory=time.monotonic)
    task: "asyncio.Task[Json] | None" = None
    progress: float | None = None

    def awaited(self) -> bool:
        return time.monotonic() - self.polled < _PATIENCE


class Reviews:
    def __init__(self, manager: Manager) -> None:
        self._manager = manager
        self._jobs: dict[tuple[str, int], _Job] = {}

    async def poll(self, table_id: str, seat: int, asker: Asker) -> ReviewStatus:
        """Queues the review if need be. Ask again until it is done."""
        key = table_id, seat
        if key not in self._jobs:
            if (review := await self._manager.store.analysis(table_id, self._name(seat))) is not None:
                return _done(review)
            stored = await archive.find(self._manager, table_id)
            check_seat(seat, len(stored.config.seats))
            if key not in self._jobs:
                self._queue(stored, seat, asker)
        job = self._jobs[key]
        job.polled = time.monotonic()
        if job.task and job.task.done():
            del self._jobs[key]
            return _done(job.task.result())
        ahead = 0 if job.progress is not None else self._ahead_of(job)
        return ReviewStatus("queued" if ahead else "running", job.progress or 0, ahead)

    def close(self) -> None:
        for job in self._jobs.values():
            if job.task:
                job.task.cancel()

    def _name(self, seat: int) -> str:
        return f"review {seat} {EDITION}"

    def _waiting(self) -> list[_Job]:
        return [job for job in self._jobs.values() if job.task and not job.task.done()]

    def _ahead_of(self, job: _Job) -> int:
        """Addresses take turns, so each other one gets in at most one more than ours has waiting."""
        waiting = self._waiting()
        earlier = Counter(
            other.asker.address for other in waiting[: [each is job for each in waiting].index(True)]
        )
        ours = earlier.pop(job.asker.address, 0)
        return ours + sum(min(count, ours + 1) for count in earlier.values())

    def _queue(self, stored: Stored, seat: int, asker: Asker) -> None:
        waiting = [job.asker for job in self._waiting()]
        if (
            len(waiting) >= limits.ANALYSES
            or sum(other.address == asker.address for other in waiting) >= limits.ANALYSES_PER_ADDRESS
            or sum(other.client == asker.client for other in waiting) >= limits.ANALYSES_PER_CLIENT
        ):
            raise queue_full()
        key, job = (stored.config.id, seat), _Job(asker)

        def forget() -> None:
            if self._jobs.get(key) is job:
                del self._jobs[key]

        def finished(task: "asyncio.Task[Json]") -> None:
            error = None if task.cancelled() else task.exception()  # already logged; the next poll raises it
            if isinstance(error, UsonekoError) and error.code == "abandoned":
                forget()
            else:
                task.get_loop().call_later(_KEPT_SECONDS, forget)

        self._jobs[key] = job
        job.task = asyncio.create_task(self._work(job, stored, seat))
        job.task.add_done_callback(finished)

    async def _work(self, job: _Job, stored: Stored, seat: int) -> Json:
        def report(done: float) -> None:
            job.progress = done

        config, steps, asker = stored.config, stored.steps, job.asker._replace(waiting=job.awaited)
        review: Json = await self._manager.compute.run(
            jobs.review,
            config,
            steps,
            seat,
            lane=Lane.REVIEW,
            asker=asker,
            kernels=config.game,
            progress=report,
        )
        with suppress(UsonekoError):  # a full disk costs only the cache
            await self._manager.store.save_analysis(stored.config.id, self._name(seat), review)
        return review


def _done(review: Json) -> ReviewStatus:
    """The review was encoded once for the store, and is sent as it is."""
    return ReviewStatus("done", 1, review=cast(Review, review))
