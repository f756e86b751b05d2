"""A table's WebSocket: messages in, one at a time, and its feed's frames out."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket
from pydantic import ValidationError

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text
from usoneko.server import schemas
from usoneko.server.context import config_of, hall_of, visitor
from usoneko.server.guards import SERVER_SEND, check_nesting
from usoneko.server.refusals import malformed
from usoneko.server.socket_writer import GONE, TRY_LATER
from usoneko.tables import limits
from usoneko.tables.outbox import Feed
from usoneko.tables.table import Table

MESSAGE_BYTES = 4096
BURST, PER_SECOND = 200, 20
FLOOD, TOO_LONG, NO_TABLE = 1008, 1009, 4404
_read_message = schemas.MESSAGES.validator.validate_json
router = APIRouter()


@router.websocket("/api/v1/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    await socket.accept()
    feed, state = Feed(visitor(socket)), socket.app.state
    state.sockets += 1
    try:
        if state.sockets > limits.SOCKETS:
            raise UsonekoError("server_full", Text("the server is full; try again later"))
        table = await hall_of(socket).open(table_id)
        await table.attach(feed)
    except UsonekoError as error:
        with suppress(*GONE):
            await socket.send_json({"type": "error", "error": error.to_data(), "decision": None})
            await socket.close(NO_TABLE if error.code == "no_table" else TRY_LATER, error.code)
    else:
        try:
            with state.outlets.pouring(feed, socket.scope[SERVER_SEND]):
                # In a task of its own, a message does not have to wake every layer of the application.
                closing = await asyncio.create_task(_read(socket, table, feed))
        finally:
            table.detach(feed)
        if closing:
            with suppress(*GONE):  # a timeout is an OSError
                await asyncio.wait_for(socket.close(*closing), 5)
    finally:
        state.sockets -= 1


async def _read(socket: WebSocket, table: Table, feed: Feed) -> tuple[int, str] | None:
    """Until the client goes, or until there is a reason to close, which it returns."""
    rate = limits.Rate(BURST, PER_SECOND) if config_of(socket).pace else None
    answer = None
    while True:
        received = await socket.receive()
        if answer:
            await answer
        if received["type"] != "websocket.receive":
            return None
        text = received.get("text") or (received.get("bytes") or b"").decode(errors="replace")
        if len(text) > MESSAGE_BYTES:
            return TOO_LONG, "too_large"
        if rate and not rate.allows():
            return FLOOD, "too_fast"
        if feed.overflowed:
            return TRY_LATER, "too_slow"
        try:
            check_nesting(text)
            match message := _read_message(text):
                case schemas.Act():
                    answer = await table.act(feed, message.decision, message.action)
                case schemas.LetGo():
                    await table.let_go(feed, message.on)
                case schemas.Show():
                    table.show(feed, message.seat)
                case schemas.Emote():
                    table.emote(feed, message.emote)
                case schemas.Ping():
                    feed.send({"type": "pong"})
        except ValidationError as error:
            feed.refuse(malformed(error.errors()))
        except UsonekoError as error:
            feed.refuse(error)
