"""Handing all that is one player's to another, or erasing it. Either can be repeated if it is cut short."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from usoneko.events import running
from usoneko.events.desk import Desk
from usoneko.events.event import KIND as EVENT
from usoneko.players.devices import DEVICE
from usoneko.tables import seating
from usoneko.tables.config import Seat, Status, TableConfig
from usoneko.tables.manager import Manager

_LIVE = (Status.WAITING, Status.PLAYING)
ERASED = "—"  # in an event's standings


def _handed(config: TableConfig, old: str, new: str) -> TableConfig:
    def swapped(clients: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(new if client == old else client for client in clients))

    seats = tuple(replace(seat, clients=swapped(seat.clients)) for seat in config.seats)
    return replace(config, seats=seats, hosts=swapped(config.hosts)).without_request(old)


async def _rewrite_tables(
    manager: Manager, client: str, change: Callable[[TableConfig], TableConfig]
) -> None:
    for config, progress in await manager.store.tables_naming(client):
        if config.status in _LIVE or config.id in manager.tables:
            table = await manager.open(config.id)
            async with table.lock:
                await table.commit(change(table.config), table.play)
        else:
            await manager.store.save(change(config), progress)


async def merge(desk: Desk, old: str, new: str) -> None:
    """Where the two played each other, the seat stays as it was."""
    manager, store = desk.manager, desk.manager.store

    def handed(config: TableConfig) -> TableConfig:
        rivals = config.seats_of(new) and config.seats_of(old) not in ((), config.seats_of(new))
        return config if rivals else _handed(config, old, new)

    await _rewrite_tables(manager, old, handed)
    for document in await store.documents_naming(old):
        if document.kind == EVENT:
            async with desk.open(document.key) as live:
                event, number = live.event, live.event.entrant_of(old)
                if number is not None and event.entrant_of(new) is None:
                    event = event.with_entrant(number, client=new)
                await desk.save(live, replace(event, organiser=new) if event.organiser == old else event)
        elif document.owner == old and document.kind != DEVICE:
            taken = await store.documents(document.kind, key=document.key, owner=new)
            kept = [] if taken or document.kind == "code" else [document._replace(owner=new)]
            await store.write(document._replace(data=None), *kept)


async def erase(desk: Desk, client: str) -> None:
    """Their opponents keep the matches, with nobody's name in that seat."""
    manager, store, nobody = desk.manager, desk.manager.store, secrets.token_hex(32)
    for config, _ in await store.tables_naming(client):
        if config.status in _LIVE:
            await seating.leave(await manager.open(config.id), client)

    def without_them(config: TableConfig) -> TableConfig:
        people = [seat for seat in config.seats if seat.clients and client not in seat.clients]
        if config.status is Status.UPLOADED or not (people or config.event or config.status in _LIVE):
            # Nobody else played here. A closed table with open seats can never be opened.
            return replace(
                config, status=Status.CLOSED, seats=(Seat(),) * len(config.seats), hosts=(), headers=()
            )
        return _handed(config.with_seats(config.seats_of(client), name=""), client, nobody)

    await _rewrite_tables(manager, client, without_them)
    for document in await store.documents_naming(client):
        if document.kind == EVENT:
            async with desk.open(document.key) as live:
                if (number := live.event.entrant_of(client)) is not None:
                    await running.set_active(desk, live, number, False, by_organiser=True)
                    await desk.save(
                        live, live.event.with_entrant(number, name=ERASED, client=None, code=None)
                    )
                if live.event.organiser == client:
                    await desk.save(live, replace(live.event, organiser=nobody))
        elif document.owner == client and document.kind != DEVICE:
            await store.write(document._replace(data=None))
