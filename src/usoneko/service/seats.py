"""Getting a seat onto another device. The docstrings are the OpenAPI descriptions."""

import math

from usoneko.core.operations import Body, post
from usoneko.service import schemas
from usoneko.service.call import Call
from usoneko.service.tables import described
from usoneko.tables import devices
from usoneko.tables.limits import Rates
from usoneko.tables.manager import Manager


class Claim(Body, frozen=True):
    code: str


class AskSeat(Body, frozen=True):
    seat: int


class AnswerSeat(Body, frozen=True):
    code: str
    agree: bool


@post("/api/v1/tables/{table_id}/transfer", needs_server=True)
async def transfer(call: Call, table_id: str) -> schemas.Link:
    """A link that carries your seat to another device. It works once, for ten minutes."""
    client, table = call.client, await call.manager.open(table_id)
    code = call.shared(_transfers).offer(table, client)
    # In the fragment, the code is never sent to a server, so it reaches no log and no link preview.
    return await call.link(f"/t/{table.config.id}#claim={code}")


@post("/api/v1/tables/{table_id}/claim", needs_server=True)
async def claim(call: Call, table_id: str, body: Claim) -> schemas.Table:
    """Gives you the seat that a transfer link carries."""
    client, table = call.client, await call.manager.open(table_id)
    await call.shared(_transfers).claim(table, client, body.code)
    return described(call, table)


@post("/api/v1/tables/{table_id}/ask-seat", needs_server=True)
async def ask_seat(call: Call, table_id: str, body: AskSeat) -> schemas.Table:
    """Asks for a seat that you held on another device. `you.request` has the code to tell the others."""
    client, table = call.client, await call.manager.open(table_id)
    call.shared(_request_rates).spend((table_id, call.address))
    await devices.ask(table, client, body.seat)
    return described(call, table)


@post("/api/v1/tables/{table_id}/answer-seat", needs_server=True)
async def answer_seat(call: Call, table_id: str, body: AnswerSeat) -> schemas.Table:
    """Agrees to or declines one of the table's `requests`, or withdraws your own."""
    client, table = call.client, await call.manager.open(table_id)
    await devices.answer(table, client, body.code, body.agree)
    return described(call, table)


@post("/api/v1/tables/{table_id}/revoke", needs_server=True)
async def revoke(call: Call, table_id: str) -> schemas.Table:
    """Takes your seat from every device that got it later than this one."""
    client, table = call.client, await call.manager.open(table_id)
    await devices.revoke(table, client)
    return described(call, table)


def _transfers(_: Manager) -> devices.Transfers:
    return devices.Transfers()


def _request_rates(manager: Manager) -> Rates:
    return Rates(10 if manager.pace else math.inf, 1 / 30)
