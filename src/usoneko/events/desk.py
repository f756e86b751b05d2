"""The events of one host. A change is stored first, and the tables are then brought into line with it.

That second step can be repeated safely, and is repeated whenever an event is loaded. So a server that is
killed between the two loses nothing, and pairs no round twice.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Json, Text
from usoneko.events.event import KIND, Event, Pairing, Result, places_by
from usoneko.games import registry
from usoneko.tables.config import Seat, Status, new_config
from usoneko.tables.manager import Manager
from usoneko.tables.store import Document, Summary
from usoneko.tables.table import Table

IN_MEMORY = 200


@dataclass
class Live:
    """An event in memory."""

    event: Event
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    stale: bool = True  # its tables may not agree with it
    described: Json | None = None  # what everyone may see of it, once worked out


class Desk:
    def __init__(self, manager: Manager) -> None:
        self.manager = manager
        self._events: dict[str, Live] = {}
        manager.on_status.append(self._table_changed)

    async def add(self, event: Event) -> None:
        await self.manager.store.write(Document(KIND, event.id, event.organiser, event))

    @asynccontextmanager
    async def open(self, event_id: str) -> AsyncIterator[Live]:
        """Holds the event's lock.

        Results that have come in, and a deadline that has passed, are noted first.
        """
        live = await self._load(event_id)
        async with live.lock:
            if live.stale:
                await self._align(live)
            current = live.event.played[-1] if live.event.status == "playing" else None
            if current and current.deadline is not None and current.deadline <= self.manager.store.now():
                await self.end_round(live)
            yield live

    async def save(self, live: Live, event: Event) -> None:
        event, before = replace(event, version=live.event.version + 1), live.event
        moved = [Document(KIND, event.id, before.organiser, None)] * (event.organiser != before.organiser)
        await self.manager.store.write(*moved, Document(KIND, event.id, event.organiser, event))
        live.event, live.described = event, None

    async def change(self, live: Live, event: Event) -> None:
        """For a change that bears on the tables."""
        await self.save(live, event)
        await self._align(live)

    async def end_round(self, live: Live) -> None:
        """Each unfinished table counts as it stands. One with real pieces still needs its result entered."""
        event, index = live.event, len(live.event.played) - 1
        for number, pairing in enumerate(event.played[index].pairings):
            if (
                not pairing.result
                and pairing.table
                and (summary := await self.manager.store.summary(pairing.table))
            ):
                event = event.with_result(index, number, _result(summary))
        await self.change(
            live, replace(event, played=(*event.played[:-1], replace(event.played[-1], deadline=None)))
        )

    def _table_changed(self, table: Table) -> None:
        if live := self._events.get(table.config.event or ""):
            live.stale = True

    async def _load(self, event_id: str) -> Live:
        if event_id not in self._events:
            found = await self.manager.store.documents(KIND, key=event_id)
            if not found:
                raise UsonekoError("no_event", Text("there is no such event; check the link"))
            self._events.setdefault(event_id, Live(msgspec.convert(found[0].data, Event)))
        self._events[event_id] = live = self._events.pop(event_id)
        if (
            len(self._events) > IN_MEMORY
            and not self._events[oldest := next(iter(self._events))].lock.locked()
        ):
            del self._events[oldest]
        return live

    async def _align(self, live: Live) -> None:
        live.stale = False  # first, as a table may end meanwhile
        try:
            event, index = live.event, len(live.event.played) - 1
            for number, pairing in enumerate(event.played[index].pairings if event.played else ()):
                if result := await self._align_table(event, pairing):
                    event = event.with_result(index, number, result)
            if event is not live.event:
                await self.save(live, event)
        except BaseException:
            live.stale = True
            raise

    async def _align_table(self, event: Event, pairing: Pairing) -> Result | None:
        """Makes a table that is missing, and closes one that has been decided.

        Returns a result that is new.
        """
        if pairing.table is None:
            return None
        loaded = self.manager.tables.get(pairing.table)
        summary = (
            Summary(loaded.config, loaded.play.progress)
            if loaded
            else await self.manager.store.summary(pairing.table)
        )
        if summary is None:
            if not pairing.result:
                await self._make_table(event, pairing, pairing.table)
        elif summary.config.status is not Status.PLAYING:
            return None if pairing.result else _result(summary)
        elif pairing.result:
            with suppress(UsonekoError):
                table = await self.manager.open(pairing.table)
                async with table.lock:
                    if table.config.status is Status.PLAYING:
                        await table.commit(replace(table.config, status=Status.CLOSED), table.play)
        return None

    async def _make_table(self, event: Event, pairing: Pairing, table_id: str) -> None:
        entrants = [None if number is None else event.entrants[number] for number in pairing.seats]
        seats = [
            Seat(each.name, (each.client or "",)) if each else Seat(level=event.bot_level)
            for each in entrants
        ]
        sized = {"players": len(seats)} if hasattr(registry.game(event.game), "EVENT_TABLE") else {}
        config = new_config(event.game, event.options | sized, seats, "")
        await self.manager.add(replace(config, id=table_id, hosts=(), clock=event.clock, event=event.id))


def _result(summary: Summary) -> Result:
    scores = summary.progress.scores
    if summary.progress.outcome is None:
        return Result(places_by(scores), scores, "time")
    return Result(tuple(summary.place_of(seat) or 0 for seat in range(len(scores))), scores, "play")
