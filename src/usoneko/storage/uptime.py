"""The time that game clocks run on. It passes only while players can reach a host that takes actions."""

import threading
import time
from collections.abc import Callable

LONGEST_GAP = 5  # seconds between readings; the tables read it several times a second
RECONNECTING = 20  # seconds that a page may need to notice an outage and connect again


class Uptime:
    """Milliseconds, counted on from `start` by a `clock` in seconds, except while `paused`.

    A long gap between readings means that the host was asleep or stopped, and is not counted. The clock is
    the wall clock, because only that shows a sleep on every system. After a gap or a restart, the count
    stands a little longer, for pages to reconnect.
    """

    def __init__(self, start: int, clock: Callable[[], float] | None = None) -> None:
        self._clock = clock or time.time
        self._counted, self._read_at = float(start), self._clock()
        self._standing: float = RECONNECTING if start else 0  # a new store has no pages to wait for
        self._paused = False
        self._lock = threading.Lock()  # the server's writer reads it too
        self.outages = 0  # changes with each gap, and each start or end of a pause

    @property
    def paused(self) -> bool:
        return self._paused

    def pause(self, paused: bool) -> None:
        self.now()
        self.outages += paused != self._paused
        self._paused = paused

    def resumes_in(self) -> int:
        """Milliseconds, as of the last reading."""
        return round(self._standing * 1000)

    def now(self) -> int:
        with self._lock:
            previous, self._read_at = self._read_at, self._clock()
            passed = max(0, self._read_at - previous)  # the clock may be set back
            if passed > LONGEST_GAP:
                self._standing = RECONNECTING
                self.outages += 1
            elif not self._paused:
                self._counted += max(0, passed - self._standing) * 1000
                self._standing = max(0, self._standing - passed)
            return round(self._counted)
