"""Who sits where: joining, leaving, bots, stand-ins, rematches, and carrying a seat to another device."""

import hashlib
import secrets
import time
from collections.abc import Sequence

from msgspec.structs import replace

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text
from usoneko.tables import limits
from usoneko.tables.config import SECRET_OPTIONS, Away, Rematch, Seat, Status
from usoneko.tables.manager import Manager, start_if_full
from usoneko.tables.store import Entry
from usoneko.tables.table import Table, not_seated

TRANSFER_SECONDS = 600


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hashed(token: str) -> str:
    """What is kept in place of a token. It has 256 random bits, so a quick hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


async def join(manager: Manager, table: Table, client: str, people: Sequence[Seat]) -> None:
    async with table.lock:
        config = table.config
        if config.seats_of(client):
            return
        if config.status is not Status.WAITING or len(config.open_seats) < len(people):
            raise UsonekoError("table_full", Text("this table has no open seat, but you can watch"))
        if client not in config.hosts:
            await manager.check_room(client)
        for number, person in zip(config.open_seats, people, strict=False):
            config = config.with_seats([number], name=person.name, clients=person.clients)
        await table.commit(*start_if_full(config, table.play, table.now()))


async def fill_with_bots(table: Table, client: str, level: int) -> None:
    async with table.lock:
        if client not in table.config.hosts:
            raise UsonekoError("not_host", Text("only the host can do that"))
        if table.config.status is Status.WAITING:
            config = table.config.with_seats(table.config.open_seats, level=level)
            await table.commit(*start_if_full(config, table.play, table.now()))


async def leave(table: Table, client: str) -> None:
    async with table.lock:
        config, play, mine = table.config, table.play, table.config.seats_of(client)
        hosting = client in config.hosts
        if config.status not in (Status.WAITING, Status.PLAYING) or not (mine or hosting):
            return
        others = [seat for number, seat in enumerate(config.seats) if seat.clients and number not in mine]
        entries: list[Entry] = []
        if config.status is Status.WAITING:
            config = (
                replace(config, status=Status.CLOSED)
                if hosting
                else config.with_seats(mine, name="", clients=())
            )
        elif len(mine) == 1 and play.game.FORFEIT:
            while not play.state.outcome:
                play, more = play.after(config, mine[0], play.game.FORFEIT, table.now())
                entries += more
        elif all(seat.away is Away.LEFT for seat in others):
            config = replace(config, status=Status.CLOSED)
        elif mine:
            config = config.with_seats(mine, away=Away.LEFT)
        else:
            config = replace(config, hosts=())
        await table.commit(config, play, entries)


async def stand_in(table: Table, client: str, seat: int) -> None:
    async with table.lock:
        config = table.config
        if not config.seats_of(client):
            raise not_seated()
        table.check_playing()
        absent = [
            n for n, other in enumerate(config.seats) if other.clients and n not in table.audience.connected
        ]
        if table.play.game.FORFEIT or seat not in absent:
            raise UsonekoError("no_stand_in", Text("a bot cannot stand in for that player"))
        if not config.seats[seat].away:
            await table.commit(config.with_seats([seat], away=Away.ABSENT), table.play)


async def rematch(manager: Manager, table: Table, client: str) -> Table:
    """The first to ask hosts the new table, and the other people's seats stay open for them."""
    async with table.lock:
        config, mine = table.config, table.config.seats_of(client)
        if not mine:
            raise not_seated()
        if config.status is not Status.FINISHED:
            raise not_over()
        seats = [
            Seat(seat.name, seat.clients) if number in mine else Seat(level=seat.level)
            for number, seat in enumerate(config.seats)
        ]
        if config.rematch:
            new = await manager.open(config.rematch.id)
            if new.config.status is not Status.CLOSED:
                await join(manager, new, client, [seats[number] for number in mine])
                return new
        options = {name: value for name, value in config.options.items() if name not in SECRET_OPTIONS}
        new = await manager.create(
            client, config.game, options, seats, config.clock, memory=config.memory, hints=config.hints
        )
        await table.commit(replace(config, rematch=Rematch(new.config.id, mine[0])), table.play)
        return new


def not_over() -> UsonekoError:
    return UsonekoError("not_over", Text("this match is not over yet"))


class Transfers:
    """One-time codes that give a second device a client's place at a table. A new code replaces the last."""

    def __init__(self) -> None:
        self._codes: dict[tuple[str, str], tuple[str, float]] = {}  # (table, client): (hashed code, expiry)

    def offer(self, table: Table, client: str) -> str:
        if not table.config.seats_of(client):
            raise not_seated()
        now, code = time.monotonic(), secrets.token_urlsafe(16)
        self._codes = {key: offer for key, offer in self._codes.items() if offer[1] > now}
        self._codes[table.config.id, client] = hashed(code), now + TRANSFER_SECONDS
        return code

    async def claim(self, table: Table, client: str, code: str) -> None:
        async with table.lock:
            config = table.config
            owner = self._owner(table, hashed(code))
            seats = config.seats_of(owner)
            if config.seats_of(client) == seats:
                return
            if config.seats_of(client):
                raise UsonekoError("already_seated", Text("this device already holds another seat here"))
            first, *later = config.seats[seats[0]].clients
            config = config.with_seats(seats, clients=(first, *later[2 - limits.DEVICES_PER_SEAT :], client))
            if owner in config.hosts:
                config = replace(config, hosts=config.seats[seats[0]].clients)
            await table.commit(config, table.play)
            self._codes.pop((config.id, owner), None)

    def _owner(self, table: Table, digest: str) -> str:
        for client in (client for seat in table.config.seats for client in seat.clients):
            offered, expiry = self._codes.get((table.config.id, client), ("", 0))
            if offered == digest and expiry > time.monotonic():
                return client
        raise UsonekoError("bad_code", Text("this link has been used or has expired; make a new one"))
