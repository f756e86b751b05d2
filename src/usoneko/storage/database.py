"""The SQLite file: its schema, one writer that commits in groups, and a clock that stops with the server."""

import asyncio
import logging
import os
import queue
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text

T = TypeVar("T")
Statement = tuple[str, Sequence[Any]]
_Job = tuple[Sequence[Statement], "asyncio.Future[None]"]

FILE_NAME = "usoneko.sqlite3"
log = logging.getLogger("usoneko")

# Entry n takes a store from version n to n + 1. A released entry is never edited.
MIGRATIONS = (
    """
    CREATE TABLE tables (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        key BLOB NOT NULL,
        options TEXT NOT NULL,  -- JSON that starts the match; secret, like the key
        created REAL NOT NULL,
        status TEXT NOT NULL,
        details TEXT NOT NULL,  -- JSON: seats, clock, settings
        progress TEXT NOT NULL  -- JSON: scores, turn, clocks; superseded by the last step's
    );
    CREATE TABLE steps (
        table_no INTEGER NOT NULL,  -- its number, not its random id, so that live matches share pages
        n INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        action TEXT NOT NULL,
        decision INTEGER,
        said TEXT,              -- the client's own spelling, where it differs
        progress TEXT,
        PRIMARY KEY (table_no, n)
    ) WITHOUT ROWID;
    CREATE TABLE members (
        table_id TEXT NOT NULL,
        client TEXT NOT NULL,   -- the SHA-256 of a token
        finished INTEGER NOT NULL,
        created REAL NOT NULL,
        PRIMARY KEY (table_id, client)
    ) WITHOUT ROWID;
    CREATE INDEX members_by_client ON members (client, finished, created);
    CREATE TABLE analyses (
        table_id TEXT NOT NULL,
        name TEXT NOT NULL,
        result TEXT NOT NULL,
        PRIMARY KEY (table_id, name)
    );
    CREATE TABLE uptime (ms INTEGER NOT NULL);
    INSERT INTO uptime VALUES (0);
    """,
)


def default_folder() -> Path:
    return platformdirs.user_data_path("usoneko", appauthor=False)


def data_folder(given: Path | None) -> Path:
    # Path's own expanduser raises for an unknown user.
    return Path(os.path.expanduser(given)) if given else default_folder()  # noqa: PTH111


class Database:
    """Raises UsonekoError if the folder cannot be used, or another server is using it."""

    def __init__(self, folder: Path) -> None:
        self._open = ExitStack()
        try:
            self._connect(folder)
        except BaseException as error:
            self._open.close()
            if isinstance(error, OSError | sqlite3.Error):
                raise _unusable(folder, error) from error
            raise
        self._epoch = self._writer.execute("SELECT ms FROM uptime").fetchone()[0] - _monotonic()
        self._failed_at: int | None = None
        self._jobs: queue.SimpleQueue[list[_Job] | None] = queue.SimpleQueue()
        self._arrived: list[_Job] = []
        self._thread = threading.Thread(target=self._write_groups, name="store", daemon=True)
        self._thread.start()
        self._reading = ThreadPoolExecutor(1, "store-reader")

    def _connect(self, folder: Path) -> None:
        def connect(name: str, timeout: float) -> sqlite3.Connection:
            # The store holds the walls of live matches, so only its owner may read it.
            with suppress(FileExistsError):
                os.close(os.open(folder / name, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
            connection = sqlite3.connect(
                folder / name, timeout, isolation_level=None, check_same_thread=False
            )
            return self._open.enter_context(closing(connection))

        folder.mkdir(parents=True, exist_ok=True)
        # SQLite's own file lock works on every system, and is let go when the process dies.
        lock = connect("server.lock", 1)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        self._writer = connect(FILE_NAME, 5)
        version = self._writer.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            text = Text("the store in {folder} was made by a newer version of Usoneko", folder=folder)
            raise UsonekoError("newer_store", text)
        self._writer.execute("PRAGMA journal_mode = WAL")
        self._writer.execute("PRAGMA synchronous = FULL")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._writer.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")
        self._writer.execute("UPDATE uptime SET ms = ms")  # finds a read-only file now
        self._reader = connect(FILE_NAME, 5)

    @property
    def healthy(self) -> bool:
        return self._failed_at is None

    def now(self) -> int:
        """Milliseconds for which servers could take actions. Every commit saves it, and clocks run on it."""
        failed_at = self._failed_at
        return int(self._epoch + _monotonic()) if failed_at is None else failed_at

    async def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._reading, query, self._reader)

    def commit(self, statements: Sequence[Statement]) -> "asyncio.Future[None]":
        """Done when all of them are on disk; fails with `store_failed` when none is."""
        loop = asyncio.get_running_loop()
        future: asyncio.Future[None] = loop.create_future()
        if not self._arrived:  # a writer woken at once would commit a few at a time, fighting for the GIL
            loop.call_soon(self.hand_over)
        self._arrived.append((statements, future))
        return future

    def hand_over(self) -> None:
        """Starts on the commits asked for so far, which otherwise wait for the loop's next turn."""
        if self._arrived:
            self._jobs.put(self._arrived)
            self._arrived = []

    def close(self) -> None:
        self.hand_over()
        self._jobs.put(None)
        self._thread.join()
        self._write([])
        self._reading.shutdown()
        self._open.close()

    def _write_groups(self) -> None:
        """What arrived in one turn of the loop, or during one wait for the disk, shares a commit."""
        while True:
            waiting = [self._jobs.get()]
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            if jobs := [job for group in waiting if group for job in group]:
                errors = [self._write(jobs)] * len(jobs)
                if errors[0] and len(jobs) > 1:  # one table's failure must not refuse another's action
                    errors = [self._write([job]) for job in jobs]
                with suppress(RuntimeError):  # the loop has closed
                    jobs[0][1].get_loop().call_soon_threadsafe(_settle, jobs, errors)
            if None in waiting:
                return

    def _write(self, jobs: Sequence[_Job]) -> Exception | None:
        execute = self._writer.execute
        try:
            execute("BEGIN IMMEDIATE")
            for statements, _ in jobs:
                for sql, values in statements:
                    execute(sql, values)
            execute("UPDATE uptime SET ms = ?", (self.now(),))
            execute("COMMIT")
        except Exception as error:
            with suppress(sqlite3.Error):  # some failures roll back by themselves
                execute("ROLLBACK")
            if self.healthy:
                log.error("cannot write the store, so actions are refused: %s", error)
                self._failed_at = self.now()
            return error
        if self._failed_at is not None:
            log.info("the store can be written again")
            self._epoch = self._failed_at - _monotonic()
            self._failed_at = None
        return None


def back_up(folder: Path, target: Path) -> None:
    """Writes a consistent copy of a store, live or not, to a new file."""
    source = folder / FILE_NAME
    if not source.is_file():
        raise UsonekoError("no_store", Text("there is no store in {folder}", folder=folder))
    os.close(os.open(target, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
            live.backup(copy)
    except sqlite3.Error as error:
        target.unlink()
        raise UsonekoError("store_failed", Text("the backup failed: {cause}", cause=error)) from error


def _monotonic() -> float:
    return time.monotonic() * 1000


def _settle(jobs: Sequence[_Job], errors: Sequence[Exception | None]) -> None:
    for (_, future), error in zip(jobs, errors, strict=True):
        if future.cancelled():
            continue
        if error:
            text = Text("the server could not save this, so it did not happen; its disk may be full")
            future.set_exception(UsonekoError("store_failed", text))
        else:
            future.set_result(None)


def _unusable(folder: Path, error: Exception) -> UsonekoError:
    if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
        text = Text("another server is using {folder}; stop it, or choose another with --data", folder=folder)
        return UsonekoError("store_busy", text)
    cause = getattr(error, "strerror", None) or error
    text = Text(
        "cannot keep data in {folder} ({cause}); choose another with --data", folder=folder, cause=cause
    )
    return UsonekoError("store_failed", text)
