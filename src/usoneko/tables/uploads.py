"""Records that people bring. Each is stored once, is nobody's table, and is never live."""

import asyncio
import hashlib
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from usoneko.core.errors import UsonekoError
from usoneko.core.record import Person, write_record
from usoneko.core.text import Text
from usoneko.games import library
from usoneko.tables import limits
from usoneko.tables.config import Seat, Status, TableConfig, new_config
from usoneko.tables.manager import Manager
from usoneko.tables.play import Play
from usoneko.tables.store import Document, Entry, Progress

KIND = "upload"  # of document, keyed by the record's digest


class Upload(NamedTuple):
    digest: str  # of the record as we would write it, so that spelling and comments make no copy
    config: TableConfig
    progress: Progress
    entries: list[Entry]


def read(data: bytes) -> Upload:
    """For a worker: the referee goes through the whole match."""
    state, names, headers = library.read_record(data)
    seats = [
        Seat((name or "")[: limits.NAME_LENGTH], ("",), imitator=isinstance(name, Person)) for name in names
    ]
    config = new_config(state.game, state.recorded_options(), seats, "")
    return Upload(
        hashlib.sha256(write_record(state, names, headers).encode()).hexdigest(),
        replace(config, status=Status.UPLOADED, headers=headers),
        Play.of(state).progress,
        [Entry(*step) for step in state.steps],
    )


class Uploads:
    def __init__(self, manager: Manager) -> None:
        self._store, self._lock = manager.store, asyncio.Lock()

    async def keep(self, upload: Upload, client: str, charge: Callable[[int], None]) -> str:
        """Returns the replay's id. `charge` is given the steps of a record that is new, and may refuse."""
        async with self._lock:
            for known in await self._store.documents(KIND, key=upload.digest):
                if (kept_as := await self._store.summary(known.data["id"])) and kept_as.config.hosts:
                    return str(known.data["id"])
            size = limits.STEPS_A_TABLE + len(upload.entries)
            kept = await self._store.documents(KIND, owner=client)
            if size + sum(each.data["size"] for each in kept) > limits.UPLOADED_STEPS:
                text = Text("you have uploaded as many records as this server keeps for one player")
                raise UsonekoError("quota", text)
            charge(len(upload.entries))
            note = Document(KIND, upload.digest, client, {"id": upload.config.id, "size": size})
            config = replace(upload.config, hosts=(client,))
            await self._store.save(config, upload.progress, upload.entries, documents=[note])
            return config.id
