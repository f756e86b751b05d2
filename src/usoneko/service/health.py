"""For a proxy or a monitor."""

from usoneko.core.errors import UsonekoError
from usoneko.core.operations import get
from usoneko.core.text import Json, Text
from usoneko.service.call import Call
from usoneko.tables.store import store_damaged


@get("/health")
async def health(call: Call) -> Json:
    """Answers 503 while the store cannot be written, or once it is found to be damaged."""
    if call.manager.store.damaged:
        raise store_damaged()
    if not call.manager.store.healthy:
        raise UsonekoError("store_failed", Text("the server cannot write its store; its disk may be full"))
    return {"status": "ok"}
