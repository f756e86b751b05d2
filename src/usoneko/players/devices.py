"""Which player a device's token stands for. A token that was never linked is a player by itself."""

import secrets
import time
import unicodedata

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Json, Text
from usoneko.tables.config import new_id
from usoneko.tables.manager import Manager
from usoneko.tables.seating import hashed
from usoneko.tables.store import Document, Store

DEVICE, CODE = "device", "code"  # kinds of document, keyed by a token's hash and a code's
LINK_SECONDS = 600
DEVICES = 20
_CODE_LETTERS = 20  # 99 bits
_SHOWN_ID = 12


async def player_of(store: Store, device: str) -> str:
    return next((each.owner for each in await store.documents(DEVICE, key=device)), device)


def _entry(device: str, player: str, name: str) -> Document:
    return Document(DEVICE, device, player, {"name": name, "added": int(time.time())})


async def describe(store: Store, player: str, device: str) -> Json:
    known = await store.documents(DEVICE, owner=player)
    listed = [
        {"id": hashed(each.key)[:_SHOWN_ID], **each.data, "this": each.key == device}
        for each in known or [_entry(device, player, "")]
    ]
    codes = await store.documents(CODE, owner=player)
    return {
        "devices": sorted(listed, key=lambda each: each["added"]),
        "recovery_code": any(each.data["expires"] is None for each in codes),
    }


async def new_code(store: Store, player: str, device: str, name: str, *, recovery: bool) -> str:
    """It replaces the last code of its kind.

    A link's works once and briefly, and a recovery code for good.
    """
    code = new_id(_CODE_LETTERS)
    old = [
        each._replace(data=None)
        for each in await store.documents(CODE, owner=player)
        if recovery == (each.data["expires"] is None)
    ]
    own = [] if await store.documents(DEVICE, key=device) else [_entry(device, player, name)]
    expires = None if recovery else time.time() + LINK_SECONDS
    await store.write(*old, *own, Document(CODE, hashed(code), player, {"expires": expires}))
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


async def find_code(store: Store, typed: str) -> Document:
    """Case, width, spaces and hyphens do not matter."""
    code = "".join(
        char for char in unicodedata.normalize("NFKC", typed).lower() if char.isascii() and char.isalnum()
    )
    for found in await store.documents(CODE, key=hashed(code)):
        if found.data["expires"] is None or found.data["expires"] > time.time():
            if len(await store.documents(DEVICE, owner=found.owner)) >= DEVICES:
                await _drop_oldest(store, found.owner)
            return found
    raise UsonekoError("bad_code", Text("that code is wrong, used or out of date"))


async def _drop_oldest(store: Store, player: str) -> None:
    oldest = min(await store.documents(DEVICE, owner=player), key=lambda each: each.data["added"])
    await store.write(*_signed_out(oldest))


async def sign_in(manager: Manager, code: Document, was: str, device: str, name: str) -> None:
    spent = [code._replace(data=None)] * (code.data["expires"] is not None)
    await manager.store.write(*spent, Document(DEVICE, device, was, None), _entry(device, code.owner, name))
    hang_up(manager, device)


def _signed_out(device: Document) -> list[Document]:
    """It becomes a new player. Merely deleting it would give a first device its old player back."""
    return [device._replace(data=None), device._replace(owner=secrets.token_hex(32))]


async def sign_out(manager: Manager, player: str, shown_id: str | None) -> None:
    """One device, or all."""
    known = await manager.store.documents(DEVICE, owner=player)
    chosen = [each for each in known if shown_id in (None, hashed(each.key)[:_SHOWN_ID])]
    if shown_id and not chosen:
        raise UsonekoError("not_found", Text("there is no such device"))
    links = [
        each._replace(data=None)
        for each in await manager.store.documents(CODE, owner=player)
        if each.data["expires"]
    ]
    await manager.store.write(*links, *(document for each in chosen for document in _signed_out(each)))
    for each in chosen:
        hang_up(manager, each.key)


def hang_up(manager: Manager, device: str) -> None:
    """Its pages connect again, as whoever it now is."""
    for table in manager.tables.values():
        for outbox in table.audience.outboxes:
            if outbox.device == device:
                outbox.end()
