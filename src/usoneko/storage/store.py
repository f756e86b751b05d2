"""The tables' `Store`, as queries on a `Database`. The JSON written here is part of the store's format."""

import sqlite3
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.json import decode

from usoneko.core.game import Step
from usoneko.core.text import Json
from usoneko.storage.database import Database, Statement
from usoneko.tables.config import Status, TableConfig
from usoneko.tables.store import Document, Entry, Progress, Stored, Summary

# The fields of a config that have columns of their own, in their order. The rest are in `details`.
_COLUMNS = ("id", "game", "key", "secret_options", "created", "status")
_SELECT = """
    SELECT id, game, key, options, tables.created, status, details, coalesce(
        (SELECT progress FROM steps WHERE table_no = number ORDER BY n DESC LIMIT 1), progress
    ) FROM tables"""
_NUMBER = "(SELECT number FROM tables WHERE id = ?)"
_ADD_STEP = f"INSERT INTO steps VALUES ({_NUMBER}, ?, ?, ?, ?, ?, ?)"
_SET_PROGRESS = f"UPDATE steps SET progress = ? WHERE table_no = {_NUMBER} AND n = ?"
_SAVE_TABLE = """
    INSERT INTO tables (id, game, key, options, created, status, details, progress)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
    SET status = excluded.status, details = excluded.details, progress = excluded.progress"""


class SqliteStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    @property
    def healthy(self) -> bool:
        return self.database.healthy

    @property
    def damaged(self) -> bool:
        return self.database.damaged

    def now(self) -> int:
        return self.database.uptime.now()

    def resumes_in(self) -> int:
        return self.database.uptime.resumes_in()

    @property
    def outages(self) -> int:
        return self.database.uptime.outages

    async def save(
        self,
        config: TableConfig,
        progress: Progress,
        entries: Sequence[Entry] = (),
        *,
        first_step: int = 0,
        config_changed: bool = True,
        documents: Sequence[Document] = (),
    ) -> None:
        statements = table_statements(config, progress) if config_changed or not entries else []
        if not entries:  # the clocks may have started or stopped
            statements.append((_SET_PROGRESS, (_text(progress), config.id, first_step - 1)))
        statements += map(_document_statement, documents)
        await self.database.commit(statements + step_statements(config.id, progress, entries, first_step))

    async def save_uptime(self) -> None:
        await self.database.commit([])

    async def load(self, table_id: str) -> Stored | None:
        def query(connection: sqlite3.Connection) -> Stored | None:
            row = connection.execute(f"{_SELECT} WHERE id = ?", (table_id,)).fetchone()
            if row is None:
                return None
            sql = f"SELECT seat, action FROM steps WHERE table_no = {_NUMBER} ORDER BY n"
            return Stored(*read_summary(row), [Step(*step) for step in connection.execute(sql, (table_id,))])

        return await self.database.read(query)

    async def summary(self, table_id: str) -> Summary | None:
        return next(iter(await self._summaries(f"{_SELECT} WHERE id = ?", table_id)), None)

    async def documents(
        self, kind: str, *, key: str | None = None, owner: str | None = None
    ) -> list[Document]:
        given = {
            name: value
            for name, value in (("kind", kind), ("key", key), ("owner", owner))
            if value is not None
        }
        sql = f"SELECT * FROM documents WHERE {' AND '.join(f'{name} = ?' for name in given)} ORDER BY key"
        return await self._documents(sql, *given.values())

    async def documents_naming(self, client: str) -> list[Document]:
        return await self._documents(
            "SELECT * FROM documents WHERE owner = ? OR instr(data, ?)", client, client
        )

    async def write(self, *documents: Document) -> None:
        await self.database.commit([*map(_document_statement, documents)])

    async def tables_of(self, client: str, *, finished: bool, offset: int, limit: int) -> list[Summary]:
        sql = f"""{_SELECT} JOIN members ON members.table_id = id WHERE client = ? AND finished = ?
            ORDER BY members.created DESC LIMIT ? OFFSET ?"""
        return await self._summaries(sql, client, finished, limit, offset)

    async def listed_tables(self, *, since: float, limit: int) -> list[Summary]:
        sql = f"""{_SELECT} WHERE status = 'waiting' AND created > ? AND json_extract(details, '$.listed')
            ORDER BY created DESC LIMIT ?"""
        return await self._summaries(sql, since, limit)

    async def tables_naming(self, client: str) -> list[Summary]:
        return await self._summaries(f"{_SELECT} WHERE instr(details, ?) ORDER BY number", client)

    async def timed_matches(self) -> list[Summary]:
        return await self._summaries(
            f"{_SELECT} WHERE status = 'playing' AND json_extract(details, '$.clock') NOT NULL"
        )

    async def count_unfinished(self, client: str) -> int:
        sql = "SELECT count(*) FROM members WHERE client = ? AND finished = 0"
        return int(await self.database.value(sql, client))

    async def was_played(self, table_id: str, seat: int, decision: int, said: str) -> bool:
        sql = f"""SELECT 1 FROM steps WHERE table_no = {_NUMBER}
            AND seat = ? AND decision = ? AND ? IN (action, said)"""
        return bool(await self.database.value(sql, table_id, seat, decision, said))

    async def analysis(self, table_id: str, name: str) -> Json | None:
        sql = "SELECT result FROM analyses WHERE table_id = ? AND name = ?"
        text = await self.database.value(sql, table_id, name)
        return decode(text) if text else None

    async def save_analysis(self, table_id: str, name: str, result: Json) -> None:
        values = table_id, name, _text(result)
        await self.database.commit([("INSERT OR REPLACE INTO analyses VALUES (?, ?, ?)", values)])

    async def _documents(self, sql: str, *values: object) -> list[Document]:
        def query(connection: sqlite3.Connection) -> list[Document]:
            return [
                Document(kind, key, owner, decode(data))
                for kind, key, owner, data in connection.execute(sql, values)
            ]

        return await self.database.read(query)

    async def _summaries(self, sql: str, *values: object) -> list[Summary]:
        return await self.database.read(
            lambda connection: [*map(read_summary, connection.execute(sql, values))]
        )


def table_statements(config: TableConfig, progress: Progress) -> list[Statement]:
    details = msgspec.to_builtins(config, builtin_types=[bytes])
    table_id, game, key, options, created, status = (details.pop(name) for name in _COLUMNS)
    row = table_id, game, key, _text(options), created, status, _text(details), _text(progress)
    statements: list[Statement] = [(_SAVE_TABLE, row), ("DELETE FROM members WHERE table_id = ?", [table_id])]
    if config.status not in (Status.CLOSED, Status.UPLOADED):
        for client in {*config.hosts, *(client for seat in config.seats for client in seat.clients)}:
            member = table_id, client, config.status is Status.FINISHED, created
            statements.append(("INSERT INTO members VALUES (?, ?, ?, ?)", member))
    return statements


def step_statements(
    table_id: str, progress: Progress, entries: Sequence[Entry], first_step: int = 0
) -> list[Statement]:
    """The last step carries the progress, so that an action writes one row."""
    last_step = first_step + len(entries) - 1
    return [
        (_ADD_STEP, (table_id, number, *entry, _text(progress) if number == last_step else None))
        for number, entry in enumerate(entries, first_step)
    ]


def _document_statement(document: Document) -> Statement:
    *name, data = document
    if data is None:
        return "DELETE FROM documents WHERE kind = ? AND key = ? AND owner = ?", name
    return "INSERT OR REPLACE INTO documents VALUES (?, ?, ?, ?)", [*name, _text(data)]


def read_summary(row: Sequence[Any]) -> Summary:
    *columns, details, progress = row
    fields = dict(zip(_COLUMNS, columns, strict=True)) | decode(details)
    fields["secret_options"] = decode(fields["secret_options"])
    return Summary(msgspec.convert(fields, TableConfig), decode(progress, type=Progress))


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
