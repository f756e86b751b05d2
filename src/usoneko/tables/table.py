"""A live table. Every change is made under its lock, committed, and only then shown."""

import asyncio
import logging
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import replace

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Json, Text
from usoneko.server.workers import Workers
from usoneko.storage.store import Store, header_statements, step_statements
from usoneko.tables import limits
from usoneko.tables.audience import Asked, Audience
from usoneko.tables.autoplay import Autoplay
from usoneko.tables.config import Away, Header, Status
from usoneko.tables.line import Job, at_once
from usoneko.tables.outbox import Feed
from usoneko.tables.play import Entry, Play

log = logging.getLogger("usoneko")

_CLOCK_ACTION = "timeout"


def not_seated() -> UsonekoError:
    return UsonekoError("not_seated", Text("you do not hold that seat at this table"))


class Table:
    def __init__(self, header: Header, play: Play, store: Store, workers: Workers, pace: float) -> None:
        self.header, self.play = header, play
        self.lock = asyncio.Lock()
        self.now = store.database.now
        self.audience = Audience(header, play, self.now)
        self.autoplay = Autoplay(self, workers, pace)
        self.touched = self.now()
        self.last_seen = dict.fromkeys(range(len(header.seats)), self.touched)
        self._store, self._workers = store, workers
        self._rates = limits.Rates(10, 1) if pace else None

    def describe(self, client: str | None) -> Json:
        return self.audience.describe(client)

    def seat_of(self, client: str | None, wanted: int | None) -> int | None:
        """The seat asked for, else the client's only one, else None."""
        seats = self.header.seats_of(client)
        if wanted is not None and wanted not in seats:
            raise not_seated()
        return seats[0] if len(seats) == 1 else wanted

    def check_playing(self) -> None:
        if self.header.status is not Status.PLAYING:
            raise UsonekoError("not_playing", Text("no match is being played at this table now"))

    async def commit(
        self, header: Header, play: Play, entries: Sequence[Entry] = (), only_to: int | None = None
    ) -> None:
        """The caller holds the lock. If the store fails, nothing has changed."""
        await self._store.line.run(self._committing(header, play, entries, only_to))

    def _committing(
        self,
        header: Header,
        play: Play,
        entries: Sequence[Entry],
        only_to: int | None = None,
        asked: Asked | None = None,
    ) -> Job:
        if play.stage != self.play.stage and any(seat.let_go for seat in header.seats):
            header = header.with_seats(range(len(header.seats)), let_go=False)
        progress = play.progress
        if progress.outcome and header.status is Status.PLAYING:
            header = replace(header, status=Status.FINISHED)
        statements = step_statements(header.id, sum(self.play.taken), entries, progress)
        if header is not self.header:
            statements += header_statements(header, progress)
        yield statements
        if header.status is not self.header.status:
            log_status(header)
        self.header, self.play, self.touched = header, play, self.now()
        yield from self.audience.publish(header, play, self.touched, only_to, asked)
        yield None
        self.autoplay.schedule()

    async def play_for(self, seat: int, action: str, header: Header | None = None) -> None:
        """An action of the table's own. The caller holds the lock."""
        header = header or self.header
        await self.commit(header, *at_once(self.play.after(header, seat, action, self.now())))

    async def time_out(self, seat: int) -> None:
        header, play = self.header, self.play
        if play.game.FORFEIT is None and seat not in self.audience.connected:
            header = header.with_seats([seat], away=Away.ABSENT)
        await self.play_for(seat, play.game.on_timeout(play.views[seat]), header)

    # What a socket can do.

    async def attach(self, feed: Feed) -> None:
        if any(self.header.seats[seat].away for seat in self.header.seats_of(feed.client)):
            async with self.lock:
                with suppress(UsonekoError):  # with a full disk they can still watch
                    if self.header.status is Status.PLAYING:
                        seats = self.header.seats_of(feed.client)
                        await self.commit(self.header.with_seats(seats, away=None), self.play)
        self.audience.add(feed)
        self.autoplay.schedule()

    def detach(self, feed: Feed) -> None:
        self.audience.remove(feed)
        self.touched = self.now()
        self.last_seen.update(dict.fromkeys(feed.seats, self.touched))
        self.autoplay.schedule()

    async def act(self, feed: Feed, decision: int, action: str) -> Awaitable[None] | None:
        """Answers with exactly one update that has an `ack`, or one `error`.

        If that is still to come, returns what to wait for before the socket's next message is handled.
        Not waiting at once saves waking the socket's task twice for each action.
        """
        await self.lock.acquire()
        answer = None
        try:
            if (seat := feed.seat) is None:
                raise not_seated()
            now, clocks = self.now(), self.play.clocks
            deadline = clocks.deadline(seat) if clocks else None
            late = deadline is not None and now > deadline
            if late and self.header.status is Status.PLAYING and not self.header.seats[seat].away:
                await self.time_out(seat)
                now = self.now()
            if decision == self.play.decision(seat):
                answer = self._store.line.run(self._acting(feed, seat, decision, action, now))
            elif await self._store.was_played(self.header.id, seat, decision, action):
                self.audience.acknowledge(feed, decision)
            else:
                feed.refuse(
                    UsonekoError("stale", Text("that came too late: the game has moved on")), decision
                )
                self.audience.send_snapshot(feed)
        except UsonekoError as error:
            feed.refuse(error, decision)
        finally:
            if answer is None:
                self.lock.release()
        return answer

    def _acting(self, feed: Feed, seat: int, decision: int, action: str, now: int) -> Job:
        """Is handed the lock, and releases it."""
        try:
            self.check_playing()
            header = self.header
            if header.seats[seat].away:
                header = header.with_seats([seat], away=None)
            play, entries = yield from self.play.after(header, seat, action, now)
            if entries[0].action == _CLOCK_ACTION:  # in the referee's spelling, however it was sent
                raise UsonekoError("server_action", Text("only the server's clock can say that time ran out"))
            yield from self._committing(header, play, entries, None, (feed, decision))
        except UsonekoError as error:
            feed.refuse(error, decision)
        finally:
            self.lock.release()

    async def let_go(self, feed: Feed, on: bool) -> None:
        async with self.lock:
            if feed.seat is None:
                raise not_seated()
            self.check_playing()
            await self.commit(self.header.with_seats([feed.seat], let_go=on), self.play, only_to=feed.seat)

    def show(self, feed: Feed, seat: int | None) -> None:
        feed.seat = self.seat_of(feed.client, seat)
        self.audience.send_snapshot(feed)

    def emote(self, feed: Feed, emote: str) -> None:
        if feed.seat is None:
            raise not_seated()
        self._spend("emote", feed.seat)
        self.audience.broadcast({"type": "emote", "seat": feed.seat, "emote": emote})

    # What a request can ask.

    def export(self, client: str | None, wanted: int | None) -> Json:
        seat = self.seat_of(client, wanted)
        if self.header.open_seats:  # seats are not drawn yet, so any hand might become another player's
            self.check_playing()
        return self.play.shown_to(self.header, seat).whole_view(self.header, seat)

    async def hint(self, client: str, wanted: int | None) -> Json:
        seat = self.seat_of(client, wanted)
        if seat is None:
            raise not_seated()
        self.check_playing()
        if not self.header.hints_allowed:
            raise UsonekoError("hints_off", Text("the host has not allowed hints at this table"))
        if seat not in self.play.to_act:
            raise UsonekoError("not_your_turn", Text("there is nothing for you to decide now"))
        self._spend("hint", seat)
        public = self.header.shared and seat not in self.play.choices
        hint = await self._workers.hint(self.header.game, self.play.views[seat])
        if public:
            self.audience.broadcast({"type": "hinted", "seat": seat})
        return hint

    def _spend(self, what: str, seat: int) -> None:
        if self._rates:
            self._rates.spend((what, seat))


def log_status(header: Header) -> None:
    """A whole id is an invitation, so the log has only its start."""
    log.info("table %s… (%s) is %s", header.id[:4], header.game, header.status.value)
