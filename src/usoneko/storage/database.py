"""An SQLite file, brought up to the present schema. This one needs no threads: see also `threaded.py`."""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text
from usoneko.storage.migrations import MIGRATIONS
from usoneko.storage.uptime import Uptime

T = TypeVar("T")
Statement = tuple[str, Sequence[Any]]  # SQL, and its parameters

log = logging.getLogger("usoneko")


def connect(path: Path | str, timeout: float = 5) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False)


def store_failed() -> UsonekoError:
    text = Text("the server could not save this, so it did not happen; its disk may be full")
    return UsonekoError("store_failed", text)


class Database:
    """Does its work at once, in the event loop. `path` may be ":memory:", and `clock` is the uptime's."""

    def __init__(
        self, path: Path | str, clock: Callable[[], float] | None = None, journal_mode: str = "DELETE"
    ) -> None:
        self.connection = connect(path)  # the one that writes
        try:
            self._migrate(Path(path).parent, journal_mode)
            self.uptime = Uptime(self.connection.execute("SELECT ms FROM uptime").fetchone()[0], clock)
            self.connection.execute("UPDATE uptime SET ms = ms")  # finds a read-only file now
        except BaseException:
            self.connection.close()
            raise

    @property
    def healthy(self) -> bool:
        """Whether the last write succeeded. The uptime stands still until one does."""
        return not self.uptime.paused

    async def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        return query(self.connection)

    async def rows(self, sql: str, *values: object) -> list[Any]:
        return await self.read(lambda connection: connection.execute(sql, values).fetchall())

    async def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = await self.read(lambda connection: connection.execute(sql, values).fetchone())
        return row[0] if row else None

    async def commit(self, statements: Sequence[Statement]) -> None:
        """Returns when all of them are on disk, or raises `store_failed` when none is."""
        if not self._write(statements):
            raise store_failed()

    def close(self) -> None:
        self._write([])
        self.connection.close()

    def _migrate(self, folder: Path, journal_mode: str) -> None:
        execute = self.connection.execute
        version = execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            text = Text("the store in {folder} was made by a newer version of Usoneko", folder=folder)
            raise UsonekoError("newer_store", text)
        execute(f"PRAGMA journal_mode = {journal_mode}")
        execute("PRAGMA synchronous = FULL")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self.connection.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")

    def _write(self, statements: Sequence[Statement]) -> bool:
        """One transaction, which also saves the uptime. Returns whether it succeeded."""
        execute = self.connection.execute
        try:
            execute("BEGIN IMMEDIATE")
            for sql, values in statements:
                execute(sql, values)
            execute("UPDATE uptime SET ms = ?", (self.uptime.now(),))
            execute("COMMIT")
        except Exception as error:
            with suppress(sqlite3.Error):  # some failures roll back by themselves
                execute("ROLLBACK")
            if self.healthy:
                log.error("cannot write the store, so actions are refused: %s", error)
            self.uptime.pause(True)
            return False
        if not self.healthy:
            log.info("the store can be written again")
            self.uptime.pause(False)
        return True
