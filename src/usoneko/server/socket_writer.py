"""Pours feeds into their sockets, all in one burst for each turn of the loop.

Waking a task for each socket would cost about as much as the sending. So only a socket that makes
its frames wait gets one, and the others are never held up by it.
"""

import asyncio
import logging
import types
from collections.abc import Coroutine, Generator, Iterator
from contextlib import contextmanager
from typing import Any

from starlette.types import Send
from starlette.websockets import WebSocketDisconnect

from usoneko.tables.outbox import Feed

log = logging.getLogger("usoneko")

TRY_LATER = 1013
GONE = (WebSocketDisconnect, RuntimeError, OSError)  # what sending on a closed socket raises

_Work = Coroutine[Any, Any, None]


class Outlets:
    def __init__(self) -> None:
        self._sends: dict[Feed, Send] = {}
        self._due: list[Feed] = []
        self._slow: dict[Feed, asyncio.Task[None]] = {}
        self._burst: asyncio.Task[None] | None = None

    @contextmanager
    def pouring(self, feed: Feed, send: Send) -> Iterator[None]:
        self._sends[feed] = send
        self._wake(feed)
        try:
            yield
        finally:
            del self._sends[feed]
            if task := self._slow.pop(feed, None):
                task.cancel()

    def _wake(self, feed: Feed) -> None:
        if not self._due:
            self._burst = asyncio.create_task(self._pour_all())
        self._due.append(feed)

    async def _pour_all(self) -> None:
        due, self._due = self._due, []
        for feed in due:
            if send := self._sends.get(feed):
                work = self._pour(feed, send)
                for awaited in work.__await__():  # what Python 3.12 calls an eager start
                    self._slow[feed] = asyncio.create_task(_finish(work, awaited))
                    break

    async def _pour(self, feed: Feed, send: Send) -> None:
        try:
            while frame := feed.next_frame():
                await send({"type": "websocket.send", "text": frame})
            if feed.overflowed:
                await send({"type": "websocket.close", "code": TRY_LATER, "reason": "too_slow"})
            else:
                feed.wake = self._wake
        except GONE:
            pass  # the socket's reader hears of it too
        except Exception:  # the rest of the burst must still go out
            log.exception("a frame could not be sent")


async def _finish(work: _Work, awaited: object) -> None:
    await _resumed(work, awaited)


@types.coroutine
def _resumed(work: _Work, awaited: object) -> Generator[object, None, None]:
    """The rest of a coroutine that has stopped to wait for `awaited`."""
    yield awaited
    yield from work.__await__()
