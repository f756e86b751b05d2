"""One socket's frames, in order. Adding one never waits, so a slow reader holds up nobody."""

from collections import deque
from collections.abc import Callable

from pydantic_core import to_json

from usoneko.core.errors import UsonekoError
from usoneko.core.parts import Parts
from usoneko.core.text import Json
from usoneko.tables import limits

Shown = tuple[Parts, int, int | None]  # a view's parts, its number of events, and the decision


class Feed:
    def __init__(self, client: str | None) -> None:
        self.client = client
        self.seats: tuple[int, ...] = ()
        self.seat: int | None = None  # whose view it shows
        self.overflowed = False  # the reader has fallen too far behind
        self.shown: Shown | None = None
        self.wake: Callable[[Feed], None] | None = None  # called once, with the next frame
        self._frames: deque[str] = deque()
        self._unread = 0

    def send(self, message: Json) -> None:
        self.send_frame(to_json(message).decode())

    def send_frame(self, frame: str) -> None:
        if self.overflowed or self._unread > limits.UNREAD_BYTES:
            self.overflowed = True
            self._frames.clear()
        else:
            self._frames.append(frame)
            self._unread += len(frame)
        if wake := self.wake:
            self.wake = None
            wake(self)

    def refuse(self, error: UsonekoError, decision: int | None = None) -> None:
        self.send({"type": "error", "error": error.to_data(), "decision": decision})

    def next_frame(self) -> str | None:
        if not self._frames:
            return None
        frame = self._frames.popleft()
        self._unread -= len(frame)
        return frame
