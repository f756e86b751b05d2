"""The one exit: every frame that a client is sent is built here, from its own view and public facts."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection

from pydantic_core import to_json

from usoneko import registry
from usoneko.core.errors import UsonekoError
from usoneko.core.text import Json, Text
from usoneko.tables import limits
from usoneko.tables.header import Header, Status
from usoneko.tables.play import Play, Progress


def describe(
    header: Header,
    progress: Progress,
    client: str | None,
    connected: Collection[int] = (),
    spectators: int = 0,
) -> Json:
    """A table as this client may see it."""
    mine = header.seats_of(client)
    return {
        "id": header.id,
        "game": header.game,
        "status": header.status.value,
        "created": int(header.created),
        "options": header.public_options,
        "clock": header.clock._asdict() if header.clock else None,
        "settings": {
            "memory": header.memory,
            "hints": header.hints_allowed,
            "shared": header.shared,
            "hotseat": header.hotseat,
        },
        "seats": [
            {
                "kind": seat.kind,
                "name": seat.name,
                "level": seat.level,
                "connected": seat.level is not None or number in connected,
                "away": seat.away is not None,
            }
            for number, seat in enumerate(header.seats)
        ],
        "spectators": spectators,
        "scores": [*progress.scores],
        "outcome": progress.outcome,
        "resign": registry.game(header.game).FORFEIT,
        "rematch": header.rematch._asdict() if header.rematch and mine else None,
        "you": {
            "seats": [*mine],
            "host": client in header.hosts,
            "turn": header.status is Status.PLAYING and any(seat in progress.to_act for seat in mine),
            "let_go": any(header.seats[seat].let_go for seat in mine),
        },
    }


class Feed:
    """One socket's frames, in order. Adding one never waits, so a slow reader holds up nobody."""

    def __init__(self, client: str | None) -> None:
        self.client = client
        self.seats: tuple[int, ...] = ()
        self.seat: int | None = None  # whose view it shows
        self.overflowed = False
        self.shown: tuple[Json, int, int | None] | None = None  # fields, number of events, decision
        self._frames: deque[bytes] = deque()
        self._unread = 0
        self._ready = asyncio.Event()

    def send(self, message: Json) -> None:
        self.send_frame(to_json(message))

    def send_frame(self, frame: bytes) -> None:
        if self.overflowed or self._unread > limits.UNREAD_BYTES:
            self.overflowed = True
            self._frames.clear()
        else:
            self._frames.append(frame)
            self._unread += len(frame)
        self._ready.set()

    def refuse(self, error: UsonekoError, decision: int | None = None) -> None:
        self.send({"type": "error", "error": error.to_data(), "decision": decision})

    async def next_frame(self) -> str | None:
        """None once the reader has fallen too far behind."""
        while not self._frames:
            if self.overflowed:
                return None
            self._ready.clear()
            await self._ready.wait()
        frame = self._frames.popleft()
        self._unread -= len(frame)
        return frame.decode()


class Audience:
    """The sockets at a table, kept up to date with what has been committed."""

    def __init__(self, header: Header, play: Play, now: Callable[[], int]) -> None:
        self.feeds: list[Feed] = []
        self._header, self._play, self._now = header, play, now

    @property
    def connected(self) -> set[int]:
        return {seat for feed in self.feeds for seat in feed.seats}

    def describe(self, client: str | None) -> Json:
        spectators = sum(not feed.seats for feed in self.feeds)
        return describe(self._header, self._play.progress, client, self.connected, spectators)

    def add(self, feed: Feed) -> None:
        self._find_seat(feed)
        limit = limits.SOCKETS_PER_PLAYER if feed.seats else limits.SPECTATORS_PER_TABLE
        if sum(other.seats == feed.seats for other in self.feeds) >= limit:
            raise UsonekoError("server_full", Text("too many pages are open on this table"))
        unnoticed = bool(feed.seats) and self.connected.issuperset(feed.seats)
        self.feeds.append(feed)
        self._send_table([feed] if unnoticed else self.feeds)
        self.send_snapshot(feed)

    def remove(self, feed: Feed) -> None:
        self.feeds.remove(feed)
        if not feed.seats or not self.connected.issuperset(feed.seats):
            self._send_table(self.feeds)

    def broadcast(self, message: Json) -> None:
        for feed in self.feeds:
            feed.send(message)

    def publish(self, header: Header, play: Play, only_to: int | None = None) -> None:
        """After a commit. `only_to` is the one seat that may know of it."""
        changed = header is not self._header or play.stage != self._play.stage
        self._header, self._play = header, play
        if only_to is not None:
            self._send_table([feed for feed in self.feeds if only_to in feed.seats])
            return
        if changed:
            for feed in self.feeds:
                self._find_seat(feed)
        now = self._now()
        made: dict[object, tuple[bytes | None, tuple[Json, int, int | None]]] = {}
        arriving = []
        for feed in self.feeds:
            if feed.shown is None:
                arriving.append(feed)
                continue
            viewer = feed.seat, feed.seats
            if viewer not in made:
                made[viewer] = self._update(feed, feed.shown, now)
            frame, feed.shown = made[viewer]
            if frame:
                feed.send_frame(frame)
        if changed:
            self._send_table(self.feeds)
        for feed in arriving:
            self.send_snapshot(feed)

    def send_snapshot(self, feed: Feed) -> None:
        if self._header.open_seats:
            return
        play = self._play.shown_to(self._header, feed.seat)
        view, rest = play.whole_view(self._header, feed.seat), self._beside_view(play, feed, self._now())
        feed.shown = view, len(view["events"]), rest["decision"]
        feed.send({"type": "snapshot", "view": view, **rest})

    def _update(
        self, feed: Feed, shown: tuple[Json, int, int | None], now: int
    ) -> tuple[bytes | None, tuple[Json, int, int | None]]:
        """No frame at all for a viewer to whom nothing has happened: even an empty one would be news."""
        before, seen, decision = shown
        play = self._play.shown_to(self._header, feed.seat)
        fields, events = play.changeable(self._header, feed.seat), play.view(feed.seat).events[seen:]
        changes = {name: value for name, value in fields.items() if before[name] != value}
        rest = self._beside_view(play, feed, now)
        if not changes and not events and rest["decision"] == decision:
            return None, shown
        frame = to_json({"type": "update", "changes": changes, "events": events, **rest})
        return frame, (fields, seen + len(events), rest["decision"])

    def _beside_view(self, play: Play, feed: Feed, now: int) -> Json:
        seat, live = feed.seat, self._header.status is Status.PLAYING
        curtain = None
        if live and len(feed.seats) > 1 and seat not in play.to_act:
            curtain = next((own for own in feed.seats if own in play.to_act), None)
        return {
            "decision": None if seat is None else play.decision(seat),
            "clocks": play.clocks.shown(play.view(seat).to_act if live else (), now) if play.clocks else None,
            "curtain": curtain,
        }

    def _find_seat(self, feed: Feed) -> None:
        seats = self._header.seats_of(feed.client)
        if seats != feed.seats:
            feed.seats, feed.seat, feed.shown = seats, seats[0] if len(seats) == 1 else None, None

    def _send_table(self, feeds: Collection[Feed]) -> None:
        connected, spectators = self.connected, sum(not feed.seats for feed in self.feeds)
        for feed in feeds:
            table = describe(self._header, self._play.progress, feed.client, connected, spectators)
            feed.send({"type": "table", "table": table})
