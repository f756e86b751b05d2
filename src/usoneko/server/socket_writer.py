"""Sends an outbox's frames to its WebSocket."""

from contextlib import suppress

from starlette.types import Send
from starlette.websockets import WebSocketDisconnect

from usoneko.service.connection import TRY_LATER
from usoneko.tables.outbox import Outbox

GONE = (WebSocketDisconnect, RuntimeError, OSError)  # what sending on a closed socket raises


async def write_frames(outbox: Outbox, send: Send) -> None:
    """Runs as one task for each socket, until it is cancelled, the socket is gone or the outbox overflows."""
    with suppress(*GONE):
        async for text in outbox:
            await send({"type": "websocket.send", "text": text})
        await send({"type": "websocket.close", "code": TRY_LATER, "reason": "too_slow"})
