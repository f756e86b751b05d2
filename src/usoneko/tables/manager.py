"""All the tables of one server. A table is in memory only while something is happening at it."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from usoneko.core.errors import OptionError, UsonekoError
from usoneko.core.game import State
from usoneko.core.keys import shuffled
from usoneko.core.text import Json, Text
from usoneko.games import registry
from usoneko.server.workers import Workers
from usoneko.storage.database import Database
from usoneko.storage.store import Store, header_statements, step_statements
from usoneko.tables import limits
from usoneko.tables.audience import describe
from usoneko.tables.config import SECRET_OPTIONS, Header, Seat, Status, TimeControl, new_header
from usoneko.tables.play import Entry, Play
from usoneko.tables.table import Table, log_status

log = logging.getLogger("usoneko")

IDLE = 30_000  # ms
PAGE = 100


def no_table() -> UsonekoError:
    return UsonekoError("no_table", Text("there is no such table; check the link"))


def start_if_full(header: Header, play: Play, now: int) -> tuple[Header, Play]:
    if header.open_seats:
        return header, play
    seats = header.seats if header.resumed else tuple(shuffled(header.seats, header.key, "seats"))
    header = replace(header, status=Status.PLAYING, seats=seats)
    return header, play.begun(header, now)


class Hall:
    """`pace` scales the pauses that let a person follow the play; 0 turns them off."""

    def __init__(self, database: Database, pace: float = 1.0) -> None:
        self.store = Store(database)
        self.workers = Workers()
        self.tables: dict[str, Table] = {}
        self.pace = pace
        self.replaying = asyncio.Lock()  # of past matches: several threads would crowd out the event loop
        self._loading: dict[str, asyncio.Task[Table]] = {}
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._housekeeping = asyncio.create_task(self._keep_house())

    async def close(self) -> None:
        for task in (self._housekeeping, *self._loading.values()):
            task.cancel()
        for alarm in self._alarms.values():
            alarm.cancel()
        for table in self.tables.values():
            table.autoplay.stop()
        await self.workers.close()

    async def open(self, table_id: str) -> Table:
        table = self.tables.get(table_id) or await asyncio.shield(self._load_once(table_id))
        table.touched = table.now()
        return table

    async def create(
        self,
        client: str,
        game: str,
        options: Mapping[str, Any],
        seats: Sequence[Seat],
        clock: TimeControl | None = None,
        *,
        memory: bool = False,
        hints: bool = False,
    ) -> Table:
        for name in SECRET_OPTIONS:
            if name in options:
                raise OptionError("bad_option", Text("“{name}” cannot be chosen at a table", name=name))
        header = replace(new_header(game, options, seats, client), clock=clock, memory=memory, hints=hints)
        return await self.add(header, header.start())

    async def add(self, header: Header, state: State) -> Table:
        """Stores a new table, with the steps that led to `state`."""
        if len(header.seats) != len(state.scores):
            text = Text(
                "this game has {needed} seats, not {given}", needed=len(state.scores), given=len(header.seats)
            )
            raise UsonekoError("bad_seats", text)
        await self.check_room(header.hosts[0])
        header, play = start_if_full(header, Play.resumed(header, state), self.store.database.now())
        steps = step_statements(header.id, 0, [Entry(*step) for step in state.steps], None)
        await self.store.database.commit(header_statements(header, play.progress) + steps)
        log_status(header)
        return self._keep(header, play)

    async def check_room(self, client: str) -> None:
        if await self.store.count_unfinished(client) >= limits.TABLES_PER_CLIENT:
            text = Text(
                "you have {limit} unfinished tables; finish or leave one", limit=limits.TABLES_PER_CLIENT
            )
            raise UsonekoError("too_many_tables", text)

    async def tables_of(self, client: str, *, finished: bool, offset: int = 0) -> list[Json]:
        found = await self.store.tables_of(client, finished=finished, offset=offset, limit=PAGE)
        return [
            self.tables[header.id].describe(client)
            if header.id in self.tables
            else describe(header, progress, client)
            for header, progress in found
        ]

    def warm_up(self) -> None:
        self.workers.warm_up_in_turn([*registry.GAMES])

    def put_away_idle(self) -> None:
        now = self.store.database.now()
        for table_id, table in [*self.tables.items()]:
            if (
                table.audience.feeds
                or now - table.touched < IDLE
                or table.lock.locked()
                or table.autoplay.busy
            ):
                continue
            if (deadline := table.autoplay.next_deadline) is not None:
                if deadline - now < 2 * IDLE:
                    continue
                delay = (deadline - now) / 1000
                self._alarms[table_id] = asyncio.get_running_loop().call_later(
                    delay, self._load_once, table_id
                )
            table.autoplay.stop()
            del self.tables[table_id]

    def _load_once(self, table_id: str) -> "asyncio.Task[Table]":
        if table_id not in self._loading:
            self._loading[table_id] = asyncio.create_task(self._load(table_id))
        return self._loading[table_id]

    async def _load(self, table_id: str) -> Table:
        try:
            stored = await self.store.load(table_id)
            if stored is None or stored.header.status is Status.UPLOADED:
                raise no_table()
            state = await asyncio.to_thread(stored.replay)
            play = await asyncio.to_thread(Play.resumed, stored.header, state, stored.progress.clocks)
            return self._keep(stored.header, play)
        finally:
            del self._loading[table_id]

    def _keep(self, header: Header, play: Play) -> Table:
        if alarm := self._alarms.pop(header.id, None):
            alarm.cancel()
        if header.id not in self.tables:
            self.tables[header.id] = Table(header, play, self.store, self.workers, self.pace)
            self.tables[header.id].autoplay.schedule()
        return self.tables[header.id]

    async def _keep_house(self) -> None:
        database, seconds = self.store.database, 0
        while True:
            await asyncio.sleep(1)
            seconds += 1
            # An empty commit saves the uptime, so a crash hands back at most a second of a watched clock.
            ticking = any(table.autoplay.next_deadline is not None for table in self.tables.values())
            if ticking or not database.healthy or seconds % 60 == 0:
                with suppress(UsonekoError):
                    await database.commit([])
            if seconds % 10 == 0:
                self.put_away_idle()
            if seconds % 600 == 0:
                await self.workers.trim()
