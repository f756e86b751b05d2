"""The host's door: with a passphrase set, only those who give it or hold an invitation may come in."""

import hashlib
import hmac
import re
import unicodedata
from typing import Annotated

from msgspec import Meta

from usoneko.core.errors import UsonekoError
from usoneko.core.operations import Body, post
from usoneko.core.text import Json, Text
from usoneko.events.desk import Desk
from usoneko.service.call import Call
from usoneko.service.player import guesses
from usoneko.tables.config import Status
from usoneko.tables.store import Document

KIND = "admitted"  # of document, keyed by the passphrase's digest, so that a new one shuts everyone out again
_ALWAYS_OPEN = ("/health", "/api/v1/tokens", "/api/v1/door", "/api/v1/player/sign-in")
_INVITATION = re.compile(r"/api/v1/(tables|events)/([^/]+)")


class Knock(Body, frozen=True):
    passphrase: Annotated[str, Meta(max_length=200)]


def digest(passphrase: str) -> str:
    """Case, width and spacing do not matter, as it is said aloud and typed on phones."""
    plain = "".join(unicodedata.normalize("NFKC", passphrase).casefold().split())
    return hashlib.sha256(b"usoneko door " + plain.encode(errors="replace")).hexdigest()


@post("/api/v1/door", needs_server=True)
async def knock(call: Call, body: Knock) -> Json:
    """Lets you into a server that has a passphrase."""
    client = call.client
    if call.door:
        with call.shared(guesses).unless_right(call.address):
            if not hmac.compare_digest(digest(body.passphrase), call.door):
                raise UsonekoError("bad_passphrase", Text("that is not the passphrase"))
        await _admit(call, call.door, client)
    return {}


async def check(call: Call, path: str) -> None:
    """Raises `door_closed`. Naming a table or an event that is not over admits the caller for good."""
    if not call.door or path in _ALWAYS_OPEN:
        return
    if call.visitor and await call.manager.store.documents(KIND, key=call.door, owner=call.visitor):
        return
    if not await _is_invitation(call, path):
        raise UsonekoError(
            "door_closed", Text("this server is for a club; give its passphrase, or open an invitation")
        )
    if call.visitor:
        await _admit(call, call.door, call.visitor)


async def _admit(call: Call, door: str, client: str) -> None:
    call.count_stored()
    await call.manager.store.write(Document(KIND, door, client, True))


async def _is_invitation(call: Call, path: str) -> bool:
    if not (named := _INVITATION.match(path)):
        return False
    if named[1] == "tables":
        table = await call.manager.store.summary(named[2])
        return table is not None and table.config.status in (Status.WAITING, Status.PLAYING)
    try:
        async with call.shared(Desk).open(named[2]) as live:
            return live.event.status != "finished"
    except UsonekoError:
        return False
