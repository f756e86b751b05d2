"""The sockets at a table. Every frame is built here, from the client's own view and public facts."""

from collections.abc import Callable, Collection
from functools import cache

from usoneko.core import views
from usoneko.core.errors import UsonekoError
from usoneko.core.text import Json, Text
from usoneko.games import registry
from usoneko.tables import frames, limits
from usoneko.tables.clocks import ShownClocks
from usoneko.tables.config import Status, TableConfig
from usoneko.tables.outbox import Outbox, Shown
from usoneko.tables.play import Play
from usoneko.tables.store import Progress

Sender = tuple[Outbox, int]  # the socket that sent an action, and the decision that it named


def describe(
    config: TableConfig, progress: Progress, client: str | None, outboxes: Collection[Outbox] = ()
) -> Json:
    """A table as this client may see it, while these sockets are at it."""
    mine, connected = config.seats_of(client), {seat for outbox in outboxes for seat in outbox.seats}
    return {
        "id": config.id,
        "game": config.game,
        "status": config.status.value,
        "created": int(config.created),
        "options": config.public_options,
        "clock": config.clock._asdict() if config.clock else None,
        "settings": {
            "memory": config.memory,
            "hints": config.hints_allowed,
            "shared": config.shared,
            "hotseat": config.hotseat,
        },
        "seats": [
            {
                "kind": seat.kind,
                "name": seat.name,
                "level": seat.level,
                "connected": seat.level is not None or number in connected,
                "away": seat.away is not None,
            }
            for number, seat in enumerate(config.seats)
        ],
        "spectators": sum(not outbox.seats for outbox in outboxes),
        "scores": [*progress.scores],
        "outcome": progress.outcome,
        "resign": registry.game(config.game).FORFEIT,
        "rematch": config.rematch._asdict() if config.rematch and mine else None,
        "you": {
            "seats": [*mine],
            "host": client in config.hosts,
            "turn": config.status is Status.PLAYING and any(seat in progress.to_act for seat in mine),
            "let_go": any(config.seats[seat].let_go for seat in mine),
        },
    }


class Audience:
    """The sockets at a table, kept up to date with what has been committed."""

    def __init__(self, config: TableConfig, play: Play, now: Callable[[], int]) -> None:
        self.outboxes: list[Outbox] = []
        self.connected: set[int] = set()  # the seats that have a socket
        self._config, self._play, self._now = config, play, now

    def describe(self, client: str | None) -> Json:
        return describe(self._config, self._play.progress, client, self.outboxes)

    def add(self, outbox: Outbox) -> None:
        self._find_seat(outbox)
        limit = limits.SOCKETS_PER_PLAYER if outbox.seats else limits.SPECTATORS_PER_TABLE
        if sum(other.seats == outbox.seats for other in self.outboxes) >= limit:
            raise UsonekoError("server_full", Text("too many pages are open on this table"))
        unnoticed = bool(outbox.seats) and self.connected.issuperset(outbox.seats)
        self.outboxes.append(outbox)
        self._update_connected()
        self._send_table([outbox] if unnoticed else self.outboxes)
        self.send_snapshot(outbox)

    def remove(self, outbox: Outbox) -> None:
        self.outboxes.remove(outbox)
        self._update_connected()
        if not outbox.seats or not self.connected.issuperset(outbox.seats):
            self._send_table(self.outboxes)

    def broadcast(self, frame: frames.Frame) -> None:
        for outbox in self.outboxes:
            outbox.send(frame)

    def publish(
        self, config: TableConfig, play: Play, only_to: int | None = None, sender: Sender | None = None
    ) -> None:
        """Shows a committed change. `only_to` is the one seat that may know of it."""
        table_changed = config is not self._config or play.stage != self._play.stage
        self._config, self._play = config, play
        if only_to is not None:
            self._send_table([outbox for outbox in self.outboxes if only_to in outbox.seats])
            return
        if table_changed:
            for outbox in self.outboxes:
                self._find_seat(outbox)
            self._update_connected()
        for outbox in self.outboxes:
            self.send_update(outbox, sender[1] if sender and sender[0] is outbox else None)
        if table_changed:
            self._send_table(self.outboxes)
        for outbox in self.outboxes:
            if outbox.shown is None:
                self.send_snapshot(outbox)

    def send_snapshot(self, outbox: Outbox) -> None:
        config, seat = self._config, outbox.seat
        if config.open_seats:
            return
        play = self._play.shown_to(config, seat)
        outbox.shown = shown = self._present(play, seat)
        clocks, curtain = self._clocks(play, seat), self._curtain(play, outbox)
        outbox.send(frames.Snapshot(play.whole_view(config, seat), shown.decision, clocks, curtain))

    def send_update(self, outbox: Outbox, ack: int | None = None) -> None:
        """Sends nothing to a viewer to whom nothing has happened: even an empty update would be news."""
        before, seat = outbox.shown, outbox.seat
        if before is None:
            return
        play = self._play.shown_to(self._config, seat)
        outbox.shown = shown = self._present(play, seat)
        changes = views.changes(before.snapshot, shown.snapshot)
        events = play.view(seat).events.since(before.event_count)
        if changes or events or shown.decision != before.decision or ack is not None:
            clocks, curtain = self._clocks(play, seat), self._curtain(play, outbox)
            outbox.send(frames.Update(changes, events, shown.decision, clocks, curtain, ack))

    def _present(self, play: Play, seat: int | None) -> Shown:
        decision = None if seat is None else play.decision(seat)
        return Shown(play.snapshot(self._config, seat), len(play.view(seat).events), decision)

    def _clocks(self, play: Play, seat: int | None) -> ShownClocks | None:
        to_act = play.view(seat).to_act if self._config.status is Status.PLAYING else ()
        return play.clocks.shown(to_act, self._now()) if play.clocks else None

    def _curtain(self, play: Play, outbox: Outbox) -> int | None:
        """At a shared device, the seat that it must be passed to."""
        if self._config.status is not Status.PLAYING or len(outbox.seats) < 2 or outbox.seat in play.to_act:
            return None
        return next((seat for seat in outbox.seats if seat in play.to_act), None)

    def _update_connected(self) -> None:
        self.connected = {seat for outbox in self.outboxes for seat in outbox.seats}

    def _find_seat(self, outbox: Outbox) -> None:
        seats = self._config.seats_of(outbox.client)
        if seats != outbox.seats:
            outbox.seats, outbox.seat, outbox.shown = seats, seats[0] if len(seats) == 1 else None, None

    def _send_table(self, outboxes: Collection[Outbox]) -> None:
        """Spectators are all sent the same, so it is worked out once."""
        frame = cache(lambda client: frames.Table(self.describe(client)))
        for outbox in outboxes:
            outbox.send(frame(outbox.client if outbox.seats or outbox.client in self._config.hosts else None))
