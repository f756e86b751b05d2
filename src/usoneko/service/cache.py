"""Answers that are the same for everyone and slow to make."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from weakref import WeakValueDictionary

from usoneko.tables.manager import Manager

CACHE_BYTES = 32 << 20


class Cache:
    """The answers least recently asked for are dropped first."""

    def __init__(self, _: Manager) -> None:
        self._kept: dict[Hashable, bytes] = {}
        self._size = 0
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def get(self, key: Hashable, make: Callable[[], Awaitable[bytes]]) -> bytes:
        """Those who ask at the same time wait for one `make`."""
        async with self._locks.setdefault(key, asyncio.Lock()):
            if (answer := self._kept.pop(key, None)) is None:
                answer = await make()
                self._size += len(answer)
            self._kept[key] = answer
            while self._size > CACHE_BYTES:
                self._size -= len(self._kept.pop(next(iter(self._kept))))
            return answer
