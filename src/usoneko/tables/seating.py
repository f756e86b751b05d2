"""Who sits where: joining, leaving, bots, stand-ins, rematches, and carrying a seat to another device."""

import hashlib
import secrets
import time
from collections.abc import Sequence
from dataclasses import replace

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text
from usoneko.tables import limits
from usoneko.tables.config import SECRET_OPTIONS, Away, Rematch, Seat, Status
from usoneko.tables.line import at_once
from usoneko.tables.manager import Hall, start_if_full
from usoneko.tables.play import Entry
from usoneko.tables.table import Table, not_seated

TRANSFER_SECONDS = 600


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hashed(token: str) -> str:
    """What is kept in place of a token. It has 256 random bits, so a quick hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


async def join(hall: Hall, table: Table, client: str, people: Sequence[Seat]) -> None:
    async with table.lock:
        header = table.header
        if header.seats_of(client):
            return
        if header.status is not Status.WAITING or len(header.open_seats) < len(people):
            raise UsonekoError("table_full", Text("this table has no open seat, but you can watch"))
        if client not in header.hosts:
            await hall.check_room(client)
        for number, person in zip(header.open_seats, people, strict=False):
            header = header.with_seats([number], name=person.name, clients=person.clients)
        await table.commit(*start_if_full(header, table.play, table.now()))


async def fill_with_bots(table: Table, client: str, level: int) -> None:
    async with table.lock:
        if client not in table.header.hosts:
            raise UsonekoError("not_host", Text("only the host can do that"))
        if table.header.status is Status.WAITING:
            header = table.header.with_seats(table.header.open_seats, level=level)
            await table.commit(*start_if_full(header, table.play, table.now()))


async def leave(table: Table, client: str) -> None:
    async with table.lock:
        header, play, mine = table.header, table.play, table.header.seats_of(client)
        hosting = client in header.hosts
        if header.status not in (Status.WAITING, Status.PLAYING) or not (mine or hosting):
            return
        others = [seat for number, seat in enumerate(header.seats) if seat.clients and number not in mine]
        entries: list[Entry] = []
        if header.status is Status.WAITING:
            header = (
                replace(header, status=Status.CLOSED)
                if hosting
                else header.with_seats(mine, name="", clients=())
            )
        elif len(mine) == 1 and play.game.FORFEIT:
            while not play.state.outcome:
                play, more = at_once(play.after(header, mine[0], play.game.FORFEIT, table.now()))
                entries += more
        elif all(seat.away is Away.LEFT for seat in others):
            header = replace(header, status=Status.CLOSED)
        elif mine:
            header = header.with_seats(mine, away=Away.LEFT)
        else:
            header = replace(header, hosts=())
        await table.commit(header, play, entries)


async def stand_in(table: Table, client: str, seat: int) -> None:
    async with table.lock:
        header = table.header
        if not header.seats_of(client):
            raise not_seated()
        table.check_playing()
        absent = [
            n for n, other in enumerate(header.seats) if other.clients and n not in table.audience.connected
        ]
        if table.play.game.FORFEIT or seat not in absent:
            raise UsonekoError("no_stand_in", Text("a bot cannot stand in for that player"))
        if not header.seats[seat].away:
            await table.commit(header.with_seats([seat], away=Away.ABSENT), table.play)


async def rematch(hall: Hall, table: Table, client: str) -> Table:
    """The first to ask hosts the new table, and the other people's seats stay open for them."""
    async with table.lock:
        header, mine = table.header, table.header.seats_of(client)
        if not mine:
            raise not_seated()
        if header.status is not Status.FINISHED:
            raise not_over()
        seats = [
            Seat(seat.name, seat.clients) if number in mine else Seat(level=seat.level)
            for number, seat in enumerate(header.seats)
        ]
        if header.rematch:
            new = await hall.open(header.rematch.id)
            if new.header.status is not Status.CLOSED:
                await join(hall, new, client, [seats[number] for number in mine])
                return new
        options = {name: value for name, value in header.options.items() if name not in SECRET_OPTIONS}
        new = await hall.create(
            client, header.game, options, seats, header.clock, memory=header.memory, hints=header.hints
        )
        await table.commit(replace(header, rematch=Rematch(new.header.id, mine[0])), table.play)
        return new


def not_over() -> UsonekoError:
    return UsonekoError("not_over", Text("this match is not over yet"))


class Transfers:
    """One-time codes that give a second device a client's place at a table. A new code replaces the last."""

    def __init__(self) -> None:
        self._codes: dict[tuple[str, str], tuple[str, float]] = {}  # (table, client): (hashed code, expiry)

    def offer(self, table: Table, client: str) -> str:
        if not table.header.seats_of(client):
            raise not_seated()
        now, code = time.monotonic(), secrets.token_urlsafe(16)
        self._codes = {key: offer for key, offer in self._codes.items() if offer[1] > now}
        self._codes[table.header.id, client] = hashed(code), now + TRANSFER_SECONDS
        return code

    async def claim(self, table: Table, client: str, code: str) -> None:
        async with table.lock:
            header = table.header
            owner = self._owner(table, hashed(code))
            seats = header.seats_of(owner)
            if header.seats_of(client) == seats:
                return
            if header.seats_of(client):
                raise UsonekoError("already_seated", Text("this device already holds another seat here"))
            first, *later = header.seats[seats[0]].clients
            header = header.with_seats(seats, clients=(first, *later[2 - limits.DEVICES_PER_SEAT :], client))
            if owner in header.hosts:
                header = replace(header, hosts=header.seats[seats[0]].clients)
            await table.commit(header, table.play)
            self._codes.pop((header.id, owner), None)

    def _owner(self, table: Table, digest: str) -> str:
        for client in (client for seat in table.header.seats for client in seat.clients):
            offered, expiry = self._codes.get((table.header.id, client), ("", 0))
            if offered == digest and expiry > time.monotonic():
                return client
        raise UsonekoError("bad_code", Text("this link has been used or has expired; make a new one"))
