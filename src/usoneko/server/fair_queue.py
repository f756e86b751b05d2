"""Turns at a few workers, shared out in rotation among addresses, and among the clients of each."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from usoneko.tables.compute import Asker, abandoned


class _Ticket(NamedTuple):
    asker: Asker
    granted: asyncio.Future[bool]


class FairQueue:
    """No address holds every worker, if there are several, so a newcomer finds one free."""

    def __init__(self, size: int) -> None:
        self._size, self._share = size, max(1, size - 1)
        self._running: Counter[str] = Counter()  # by address
        # By address and client. Whoever is served goes to the back of both dictionaries.
        self._waiting: dict[str, dict[str | None, list[_Ticket]]] = {}

    def waiting_from(self, address: str) -> int:
        """Those who have gone away are not counted."""
        clients = self._waiting.get(address, {}).values()
        return sum(ticket.asker.waiting() for tickets in clients for ticket in tickets)

    @asynccontextmanager
    async def turn(self, asker: Asker) -> AsyncIterator[None]:
        """Raises `abandoned` if the asker has gone by the time that the turn comes."""
        granted: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        clients = self._waiting.setdefault(asker.address, {})
        clients.setdefault(asker.client, []).append(_Ticket(asker, granted))
        self._grant()
        try:
            if not await granted:
                raise abandoned()
            yield
        finally:
            if granted.done() and not granted.cancelled() and granted.result():
                self._running -= Counter([asker.address])
                self._send_to_back(asker)
                self._grant()

    def _grant(self) -> None:
        while self._running.total() < self._size:
            address = next((each for each in self._waiting if self._running[each] < self._share), None)
            if address is None:
                return
            asker, granted = self._take(address)
            if not granted.cancelled():
                granted.set_result(asker.waiting())
                if granted.result():
                    self._running[address] += 1

    def _take(self, address: str) -> _Ticket:
        clients = self._waiting[address]
        client, tickets = next(iter(clients.items()))
        ticket = tickets.pop(0)
        if not tickets:
            del clients[client]
        if not clients:
            del self._waiting[address]
        self._send_to_back(ticket.asker)
        return ticket

    def _send_to_back(self, asker: Asker) -> None:
        if clients := self._waiting.pop(asker.address, None):
            self._waiting[asker.address] = clients
            if tickets := clients.pop(asker.client, None):
                clients[asker.client] = tickets
