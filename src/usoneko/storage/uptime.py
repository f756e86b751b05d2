"""The time that game clocks run on. It passes only while the host can take actions."""

import threading
import time
from collections.abc import Callable


class Uptime:
    """Milliseconds, counted on from `start` by a `clock` in seconds, except while `paused`."""

    def __init__(self, start: int, clock: Callable[[], float] | None = None) -> None:
        self._clock = clock or time.monotonic
        self._counted, self._read_at = float(start), self._clock()
        self._paused = False
        self._lock = threading.Lock()  # the server's writer reads it too

    @property
    def paused(self) -> bool:
        return self._paused

    def pause(self, paused: bool) -> None:
        self.now()
        self._paused = paused

    def now(self) -> int:
        with self._lock:
            previous, self._read_at = self._read_at, self._clock()
            if not self._paused:
                self._counted += (self._read_at - previous) * 1000
            return round(self._counted)
