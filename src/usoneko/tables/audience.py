"""The one exit: every frame that a client is sent is built here, from its own view and public facts."""

from collections.abc import Callable, Collection
from itertools import compress
from operator import ne

from pydantic_core import to_json

from usoneko.core.errors import UsonekoError
from usoneko.core.game import View
from usoneko.core.parts import Parts
from usoneko.core.text import Json, Text
from usoneko.games import registry
from usoneko.tables import limits
from usoneko.tables.config import Header, Status
from usoneko.tables.line import Staged
from usoneko.tables.outbox import Feed, Shown
from usoneko.tables.play import Play, Progress

Asked = tuple[Feed, int]  # the socket that sent an action, and the decision that it named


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


class Audience:
    """The sockets at a table, kept up to date with what has been committed."""

    def __init__(self, header: Header, play: Play, now: Callable[[], int]) -> None:
        self.feeds: list[Feed] = []
        self.connected: set[int] = set()  # the seats that have a socket
        self._header, self._play, self._now = header, play, now
        self._moment: object = None
        self._clocks = ""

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
        self._call_roll()
        self._send_table([feed] if unnoticed else self.feeds)
        self.send_snapshot(feed)

    def remove(self, feed: Feed) -> None:
        self.feeds.remove(feed)
        self._call_roll()
        if not feed.seats or not self.connected.issuperset(feed.seats):
            self._send_table(self.feeds)

    def broadcast(self, message: Json) -> None:
        for feed in self.feeds:
            feed.send(message)

    def publish(
        self, header: Header, play: Play, now: int, only_to: int | None = None, asked: Asked | None = None
    ) -> Staged[None]:
        """After a commit. `only_to` is the one seat that may know of it."""
        changed = header is not self._header or play.stage != self._play.stage
        self._header, self._play = header, play
        if only_to is not None:
            self._send_table([feed for feed in self.feeds if only_to in feed.seats])
            return
        if changed:
            for feed in self.feeds:
                self._find_seat(feed)
            self._call_roll()
        arriving, watching, public = [], [], None
        parts: dict[int | None, Parts] = {}
        for feed in self.feeds:
            if feed.shown is None:
                arriving.append(feed)
                continue
            watching.append((feed, feed.shown))
            if feed.seat not in parts:
                parts[feed.seat] = play.shown_to(header, feed.seat).parts(header, feed.seat)
        yield
        for feed, shown in watching:
            if asked and feed is asked[0]:
                frame, feed.shown = self._update(feed, shown, parts[feed.seat], now, asked[1])
                asked = None
            elif feed.seats:
                frame, feed.shown = self._update(feed, shown, parts[feed.seat], now)
            else:  # all spectators get the same
                frame, feed.shown = public = public or self._update(feed, shown, parts[None], now)
            if frame:
                feed.send_frame(frame)
        if changed:
            self._send_table(self.feeds)
        for feed in arriving:
            self.send_snapshot(feed)
        if asked:
            self.acknowledge(*asked)

    def acknowledge(self, feed: Feed, decision: int) -> None:
        """For an action that this socket has already been shown."""
        if feed.shown:
            frame, feed.shown = self._update(feed, feed.shown, feed.shown[0], self._now(), decision)
            feed.send_frame(frame)

    def send_snapshot(self, feed: Feed) -> None:
        header, seat = self._header, feed.seat
        if header.open_seats:
            return
        play = self._play.shown_to(header, seat)
        view, decision = play.whole_view(header, seat), None if seat is None else play.decision(seat)
        feed.shown = play.parts(header, seat), len(view["events"]), decision
        rest = self._beside_view(play, play.views[seat], feed, decision, self._now())
        feed.send_frame(f'{{"type":"snapshot","view":{to_json(view).decode()},{rest}}}')

    def _update(
        self, feed: Feed, shown: Shown, parts: Parts, now: int, ack: int | None = None
    ) -> tuple[str, Shown]:
        """No frame at all for a viewer to whom nothing has happened: even an empty one would be news."""
        before, seen, decided = shown
        seat = feed.seat
        play = self._play.shown_to(self._header, seat)
        view = play.views[seat]
        changes = ",".join(compress(parts, map(ne, parts, before)))
        events, decision = view.events.since(seen), None if seat is None else play.decision(seat)
        if not changes and not events and decision == decided and ack is None:
            return "", shown
        rest = self._beside_view(play, view, feed, decision, now)
        if ack is not None:
            rest += f',"ack":{ack}'
        frame = f'{{"type":"update","changes":{{{changes}}},"events":{to_json(events).decode()},{rest}}}'
        return frame, (parts, seen + len(events), decision)

    def _beside_view(self, play: Play, view: View, feed: Feed, decision: int | None, now: int) -> str:
        live = self._header.status is Status.PLAYING
        curtain: int | str = "null"
        if live and len(feed.seats) > 1 and feed.seat not in play.to_act:
            curtain = next((own for own in feed.seats if own in play.to_act), "null")
        moment = play.clocks, view.to_act if live else (), now
        if moment != self._moment:  # most viewers see the same clocks
            self._moment, self._clocks = moment, play.clocks.shown(*moment[1:]) if play.clocks else "null"
        number = "null" if decision is None else decision
        return f'"decision":{number},"clocks":{self._clocks},"curtain":{curtain}'

    def _call_roll(self) -> None:
        self.connected = {seat for feed in self.feeds for seat in feed.seats}

    def _find_seat(self, feed: Feed) -> None:
        seats = self._header.seats_of(feed.client)
        if seats != feed.seats:
            feed.seats, feed.seat, feed.shown = seats, seats[0] if len(seats) == 1 else None, None

    def _send_table(self, feeds: Collection[Feed]) -> None:
        progress, spectators = self._play.progress, sum(not feed.seats for feed in self.feeds)
        for feed in feeds:
            table = describe(self._header, progress, feed.client, self.connected, spectators)
            feed.send({"type": "table", "table": table})
