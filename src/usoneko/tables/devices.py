"""Giving a seat to another device: by a link that its holder makes, or by asking at the table."""

import secrets
import time

from msgspec.structs import replace

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text
from usoneko.tables import limits
from usoneko.tables.config import SeatRequest, Status, TableConfig
from usoneko.tables.description import present
from usoneko.tables.seating import hashed
from usoneko.tables.table import Table, not_seated

TRANSFER_SECONDS = 600
REQUESTS_PER_SEAT = 3  # one more replaces the oldest


class Transfers:
    """One-time codes that give a second device a client's place at a table. A new code replaces the last."""

    def __init__(self) -> None:
        self._codes: dict[tuple[str, str], tuple[str, float]] = {}  # (table, client): (hashed code, expiry)

    def offer(self, table: Table, client: str) -> str:
        if not table.config.seats_of(client):
            raise not_seated()
        now, code = time.time(), secrets.token_urlsafe(16)  # not the monotonic clock, which may stop in sleep
        self._codes = {key: offer for key, offer in self._codes.items() if offer[1] > now}
        self._codes[table.config.id, client] = hashed(code), now + TRANSFER_SECONDS
        return code

    async def claim(self, table: Table, client: str, code: str) -> None:
        async with table.lock:
            owner = self._owner(table, hashed(code))
            await table.commit(_with_device(table.config, owner, client), table.play)
            self._codes.pop((table.config.id, owner), None)

    def _owner(self, table: Table, digest: str) -> str:
        for client in (client for seat in table.config.seats for client in seat.clients):
            offered, expiry = self._codes.get((table.config.id, client), ("", 0))
            if offered == digest and expiry > time.time():
                return client
        raise UsonekoError("bad_code", Text("this link has been used or has expired; make a new one"))


async def ask(table: Table, client: str, seat: int) -> None:
    """Asking twice is one request."""
    async with table.lock:
        config = table.config
        if config.seats_of(client):
            raise _already_seated()
        if config.status is not Status.WAITING:
            table.check_playing()
        if seat not in range(len(config.seats)) or not config.seats[seat].clients:
            raise UsonekoError("bad_seats", Text("no person holds that seat"))
        if any(request.client == client for request in config.seats[seat].requests):
            return
        config, codes = config.without_request(client), {request.code for _, request in config.requests}
        while (code := f"{secrets.randbelow(10_000):04}") in codes:
            pass
        requests = (*config.seats[seat].requests, SeatRequest(client, code))[-REQUESTS_PER_SEAT:]
        await table.commit(config.with_seats([seat], requests=requests), table.play)


async def answer(table: Table, client: str, code: str, agree: bool) -> None:
    """Whoever asked may also withdraw the request, by not agreeing."""
    async with table.lock:
        config = table.config
        seat, request = next((found for found in config.requests if found[1].code == code), (0, None))
        allowed = config.may_admit(client, seat, present(config, table.audience.outboxes))
        if request is None or not (allowed or (request.client == client and not agree)):
            # One refusal for both, so that nobody can find a code by trying.
            raise UsonekoError("no_request", Text("there is no such request for you to answer"))
        config = config.without_request(request.client)
        if agree:
            config = _with_device(config, config.seats[seat].clients[0], request.client)
            seats = config.seats_of(request.client)
            config = config.with_seats(seats, recoveries=config.seats[seat].recoveries + 1)
        await table.commit(config, table.play)


async def revoke(table: Table, client: str) -> None:
    """Takes the client's seat from every device that got it later than this one."""
    async with table.lock:
        config = table.config
        if not (seats := config.seats_of(client)):
            raise not_seated()
        clients = config.seats[seats[0]].clients
        await table.commit(_held_by(config, seats, clients[: clients.index(client) + 1]), table.play)


def _with_device(config: TableConfig, owner: str, client: str) -> TableConfig:
    """With the owner's seats on this device too, and no bot standing in."""
    seats = config.seats_of(owner)
    if not config.seats_of(client):
        first, *later = config.seats[seats[0]].clients
        config = _held_by(config, seats, (first, *later[2 - limits.DEVICES_PER_SEAT :], client))
    elif config.seats_of(client) != seats:
        raise _already_seated()
    config = config.without_request(client)
    return config.with_seats(seats, away=None) if config.status is Status.PLAYING else config


def _held_by(config: TableConfig, seats: tuple[int, ...], clients: tuple[str, ...]) -> TableConfig:
    if {*config.seats[seats[0]].clients} & {*config.hosts}:
        config = replace(config, hosts=clients)
    return config.with_seats(seats, clients=clients)


def _already_seated() -> UsonekoError:
    return UsonekoError("already_seated", Text("this device already holds another seat here"))
