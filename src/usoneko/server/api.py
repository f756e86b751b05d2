"""Version 1 of the HTTP protocol. The docstrings are its OpenAPI descriptions."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import PlainTextResponse
from fastapi.security import HTTPBearer

from usoneko.core import views
from usoneko.core.errors import UsonekoError
from usoneko.core.record import write_record
from usoneko.core.text import Json, Text
from usoneko.games.mahjong.rules import house_rules
from usoneko.server import addresses, schemas
from usoneko.server.context import client_of, config_of, count_new_table, manager_of, visitor
from usoneko.tables import archive, seating
from usoneko.tables.config import Seat, TimeControl
from usoneko.tables.limits import clean_name
from usoneko.tables.table import Table

router = APIRouter(
    prefix="/api/v1",
    responses={"4XX": {"model": schemas.Refusal}, "503": {"model": schemas.Refusal}},
    generate_unique_id_function=lambda route: route.name,
)


async def _client(request: Request, _: Annotated[object, Depends(HTTPBearer(auto_error=False))]) -> str:
    return client_of(request)


async def _table(request: Request, table_id: str) -> Table:
    return await manager_of(request).open(table_id)


Client = Annotated[str, Depends(_client)]
Opened = Annotated[Table, Depends(_table)]


@router.post("/tokens", response_model=schemas.Token)
async def make_token() -> Json:
    """A new identity. Keep it secret: it is what holds your seats."""
    return {"token": seating.new_token()}


@router.post("/tables", response_model=schemas.Table)
async def make_table(request: Request, client: Client, body: schemas.NewTable) -> Json:
    """Makes a table, with you as its host. The match starts when no seat is open."""
    if sum(seat.kind == "me" for seat in body.seats) > 1:
        raise UsonekoError(
            "bad_seats", Text("only one seat can be “me”; use “local” for another person here")
        )
    count_new_table(request)
    table = await manager_of(request).create(
        client,
        body.game,
        _options(request, body),
        [_seat(seat, client, body.name) for seat in body.seats],
        TimeControl(body.clock.initial, body.clock.increment) if body.clock else None,
        memory=body.settings.memory,
        hints=body.settings.hints,
    )
    return table.describe(client)


@router.get("/tables", response_model=schemas.Tables)
async def list_tables(
    request: Request,
    client: Client,
    finished: bool = False,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> Json:
    """Your unfinished or finished tables, newest first, 100 at a time."""
    return {"tables": await manager_of(request).tables_of(client, finished=finished, offset=offset)}


@router.get("/tables/{table_id}", response_model=schemas.Table)
async def show_table(request: Request, table: Opened) -> Json:
    """Takes no seat."""
    return table.describe(visitor(request))


@router.get("/tables/{table_id}/invite", response_model=schemas.Link)
async def invite(request: Request, table: Opened) -> Json:
    """The link to share, how far it reaches, and its QR code."""
    return await asyncio.to_thread(addresses.link, _page(request, table))


@router.post("/tables/{table_id}/join", response_model=schemas.Table)
async def join(request: Request, client: Client, table: Opened, body: schemas.Join | None = None) -> Json:
    """Takes an open seat. Joining twice takes one."""
    await seating.join(
        manager_of(request), table, client, [Seat(clean_name(body.name if body else ""), (client,))]
    )
    return table.describe(client)


@router.post("/tables/{table_id}/bots", response_model=schemas.Table)
async def fill_with_bots(client: Client, table: Opened, body: schemas.Bots) -> Json:
    """The host fills every open seat."""
    await seating.fill_with_bots(table, client, body.level)
    return table.describe(client)


@router.post("/tables/{table_id}/leave", response_model=schemas.Table)
async def leave(client: Client, table: Opened) -> Json:
    """Frees your seat, resigns the match, or hands your seat to a bot until you return."""
    await seating.leave(table, client)
    return table.describe(client)


@router.post("/tables/{table_id}/stand-in", response_model=schemas.Table)
async def stand_in(client: Client, table: Opened, body: schemas.StandIn) -> Json:
    """Asks for a bot to play for someone who is not connected, until they return."""
    await seating.stand_in(table, client, body.seat)
    return table.describe(client)


@router.post("/tables/{table_id}/rematch", response_model=schemas.Table)
async def rematch(request: Request, client: Client, table: Opened) -> Json:
    """Makes or joins the next table, and returns it."""
    count_new_table(request)
    return (await seating.rematch(manager_of(request), table, client)).describe(client)


@router.post("/tables/{table_id}/transfer", response_model=schemas.Link)
async def transfer(request: Request, client: Client, table: Opened) -> Json:
    """A link that carries your seat to another device. It works once, for ten minutes."""
    # In the fragment, the code is never sent to a server, so it reaches no log and no link preview.
    code = request.app.state.transfers.offer(table, client)
    return await asyncio.to_thread(addresses.link, f"{_page(request, table)}#claim={code}")


@router.post("/tables/{table_id}/claim", response_model=schemas.Table)
async def claim(request: Request, client: Client, table: Opened, body: schemas.Claim) -> Json:
    """Gives you the seat that a transfer link carries."""
    await request.app.state.transfers.claim(table, client, body.code)
    return table.describe(client)


@router.post("/tables/{table_id}/hint", response_model=schemas.Hint)
async def hint(client: Client, table: Opened, seat: int | None = None) -> Json:
    """Advice for your present decision, from your view alone."""
    return await table.hint(client, seat)


@router.get("/tables/{table_id}/view")
async def export_view(request: Request, table: Opened, seat: int | None = None) -> Json:
    """Your view, or a spectator's, with all its events."""
    return views.to_data(table.export(visitor(request), seat))


@router.get("/tables/{table_id}/record", response_class=PlainTextResponse)
async def export_record(request: Request, table_id: str) -> PlainTextResponse:
    """The whole record, once the match is over."""
    past = await archive.load(manager_of(request), table_id)
    disposition = f'attachment; filename="{past.config.game}-{past.config.id}.txt"'
    return PlainTextResponse(
        write_record(past.state, past.names), headers={"Content-Disposition": disposition}
    )


def _seat(seat: schemas.Me | schemas.Open | schemas.Bot | schemas.Local, client: str, name: str) -> Seat:
    if isinstance(seat, schemas.Bot):
        return Seat(level=seat.level)
    if isinstance(seat, schemas.Open):
        return Seat()
    return Seat(clean_name(seat.name if isinstance(seat, schemas.Local) else name), (client,))


def _options(request: Request, body: schemas.NewTable) -> Json:
    if body.game != "mahjong":
        return body.options
    rules = body.options.get("house_rules")
    if rules is None:
        rules = config_of(request).house_rules
    elif isinstance(rules, str) and any(mark in rules for mark in "=＝#\r\n"):
        rules = house_rules.from_text(rules).to_data()
    return {**body.options, "house_rules": rules}


def _page(request: Request, table: Table) -> str:
    """The address that the player is using, unless the server knows of one that reaches further."""
    config, origin = config_of(request), f"{request.url.scheme}://{request.url.netloc}"
    if config.public_url or addresses.reach(origin) == "machine":
        further = addresses.shared_origin(config, request.url.port or 80)
        origin = further if config.public_url or addresses.reach(further) != "machine" else origin
    return f"{origin}/t/{table.config.id}"
