"""A table's WebSocket: messages in, one at a time, and its outbox's frames out."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket
from pydantic import ValidationError

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text
from usoneko.server import schemas
from usoneko.server.context import config_of, manager_of, visitor
from usoneko.server.guards import SERVER_SEND, check_nesting
from usoneko.server.refusals import malformed
from usoneko.server.socket_writer import GONE, TRY_LATER, write_frames
from usoneko.tables import frames, limits
from usoneko.tables.outbox import Outbox
from usoneko.tables.table import Table

MESSAGE_BYTES = 4096
BURST, PER_SECOND = 200, 20
FLOOD, TOO_LONG, NO_TABLE = 1008, 1009, 4404
_read_message = schemas.MESSAGES.validator.validate_json
router = APIRouter()


@router.websocket("/api/v1/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    await socket.accept()
    outbox, state = Outbox(visitor(socket)), socket.app.state
    state.sockets += 1
    try:
        if state.sockets > limits.SOCKETS:
            raise UsonekoError("server_full", Text("the server is full; try again later"))
        table = await manager_of(socket).open(table_id)
        await table.attach(outbox)
    except UsonekoError as error:
        with suppress(*GONE):
            await socket.send_json({"type": "error", "error": error.to_data(), "decision": None})
            await socket.close(NO_TABLE if error.code == "no_table" else TRY_LATER, error.code)
    else:
        writer = asyncio.create_task(write_frames(outbox, socket.scope[SERVER_SEND]))
        try:
            # In a task of its own, a message does not have to wake every layer of the application.
            closing = await asyncio.create_task(_read(socket, table, outbox))
        finally:
            writer.cancel()
            table.detach(outbox)
        if closing:
            with suppress(*GONE):  # a timeout is an OSError
                await asyncio.wait_for(socket.close(*closing), 5)
    finally:
        state.sockets -= 1


async def _read(socket: WebSocket, table: Table, outbox: Outbox) -> tuple[int, str] | None:
    """Until the client goes, or until there is a reason to close, which it returns."""
    rate = limits.Rate(BURST, PER_SECOND) if config_of(socket).pace else None
    while True:
        received = await socket.receive()
        if received["type"] != "websocket.receive":
            return None
        text = received.get("text") or (received.get("bytes") or b"").decode(errors="replace")
        if len(text) > MESSAGE_BYTES:
            return TOO_LONG, "too_large"
        if rate and not rate.allows():
            return FLOOD, "too_fast"
        if outbox.overflowed:
            return TRY_LATER, "too_slow"
        try:
            check_nesting(text)
            match message := _read_message(text):
                case schemas.Act():
                    await table.act(outbox, message.decision, message.action)
                case schemas.LetGo():
                    await table.let_go(outbox, message.on)
                case schemas.Show():
                    table.show(outbox, message.seat)
                case schemas.Emote():
                    table.emote(outbox, message.emote)
                case schemas.Ping():
                    outbox.send(frames.Pong())
        except ValidationError as error:
            outbox.refuse(malformed(error.errors()))
        except UsonekoError as error:
            outbox.refuse(error)
