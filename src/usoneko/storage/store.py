"""Tables in and out of the database. The JSON written here is part of the store's version."""

import json
import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic_core import to_json

from usoneko.core.game import State, Step
from usoneko.core.text import Json
from usoneko.games import registry
from usoneko.storage.database import Database, Statement
from usoneko.tables.clocks import Clocks
from usoneko.tables.config import Away, Header, Rematch, Seat, Status, TimeControl
from usoneko.tables.line import Line
from usoneko.tables.play import Entry, Progress

_SELECT = """
    SELECT id, game, key, options, tables.created, status, details, coalesce(
        (SELECT progress FROM steps WHERE table_no = number ORDER BY n DESC LIMIT 1), progress
    ) FROM tables"""
_NUMBER = "(SELECT number FROM tables WHERE id = ?)"
_ADD_STEP = f"INSERT INTO steps VALUES ({_NUMBER}, ?, ?, ?, ?, ?, ?)"


class Summary(NamedTuple):
    header: Header
    progress: Progress


class Stored(NamedTuple):
    header: Header
    progress: Progress
    steps: Sequence[Step]

    def replay(self) -> State:
        state = registry.game(self.header.game).start(self.header.key, self.header.options)
        for seat, action in self.steps:
            state = state.apply(seat, action)
        return state


def _progress_text(progress: Progress) -> str:
    clocks = progress.clocks
    timing = clocks and (clocks.remaining, clocks.since, clocks.not_before)
    return to_json((progress.scores, progress.to_act, progress.outcome, timing)).decode()


def header_statements(header: Header, progress: Progress) -> list[Statement]:
    details = {
        "options": header.public_options,
        "seats": [
            {"name": s.name, "clients": s.clients, "level": s.level, "away": s.away, "let_go": s.let_go}
            for s in header.seats
        ],
        "hosts": header.hosts,
        "clock": header.clock,
        "memory": header.memory,
        "hints": header.hints,
        "resumed": header.resumed,
        "rematch": header.rematch,
    }
    fixed = header.id, header.game, header.key, json.dumps(header.options), header.created
    statements: list[Statement] = [
        (
            "INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
            " SET status = excluded.status, details = excluded.details, progress = excluded.progress",
            (*fixed, header.status.value, json.dumps(details), _progress_text(progress)),
        ),
        ("DELETE FROM members WHERE table_id = ?", (header.id,)),
    ]
    if header.status not in (Status.CLOSED, Status.UPLOADED):
        finished = header.status is Status.FINISHED
        for client in {*header.hosts, *(client for seat in header.seats for client in seat.clients)}:
            values = header.id, client, finished, header.created
            statements.append(("INSERT INTO members VALUES (?, ?, ?, ?)", values))
    return statements


def step_statements(
    table_id: str, first: int, entries: Sequence[Entry], progress: Progress | None
) -> list[Statement]:
    statements: list[Statement] = []
    for entry in entries:
        written = _progress_text(progress) if progress and entry is entries[-1] else None
        row = table_id, first + len(statements), entry.seat, entry.action, entry.decision, entry.said, written
        statements.append((_ADD_STEP, row))
    return statements


class Store:
    def __init__(self, database: Database) -> None:
        self.database, self.line = database, Line(database)

    async def load(self, table_id: str) -> Stored | None:
        def query(db: sqlite3.Connection) -> Stored | None:
            row = db.execute(f"{_SELECT} WHERE id = ?", (table_id,)).fetchone()
            if row is None:
                return None
            steps = db.execute(
                f"SELECT seat, action FROM steps WHERE table_no = {_NUMBER} ORDER BY n", (table_id,)
            )
            return Stored(*_summary(row), [Step(*step) for step in steps])

        return await self.database.read(query)

    async def tables_of(self, client: str, *, finished: bool, offset: int, limit: int) -> list[Summary]:
        sql = f"""{_SELECT} JOIN members ON members.table_id = id WHERE client = ? AND finished = ?
            ORDER BY members.created DESC LIMIT ? OFFSET ?"""
        values = client, finished, limit, offset
        return await self.database.read(lambda db: [_summary(row) for row in db.execute(sql, values)])

    async def count_unfinished(self, client: str) -> int:
        return int(
            await self._value("SELECT count(*) FROM members WHERE client = ? AND finished = 0", client)
        )

    async def was_played(self, table_id: str, seat: int, decision: int, said: str) -> bool:
        sql = f"""SELECT 1 FROM steps WHERE table_no = {_NUMBER}
            AND seat = ? AND decision = ? AND ? IN (action, said)"""
        return bool(await self._value(sql, table_id, seat, decision, said))

    async def analysis(self, table_id: str, name: str) -> Json | None:
        text = await self._value(
            "SELECT result FROM analyses WHERE table_id = ? AND name = ?", table_id, name
        )
        return json.loads(text) if text else None

    async def save_analysis(self, table_id: str, name: str, result: Json) -> None:
        values = table_id, name, json.dumps(result)
        await self.database.commit([("INSERT OR REPLACE INTO analyses VALUES (?, ?, ?)", values)])

    async def _value(self, sql: str, *values: object) -> Any:
        row = await self.database.read(lambda db: db.execute(sql, values).fetchone())
        return row[0] if row else None


def _summary(row: Sequence[Any]) -> Summary:
    table_id, game, key, options, created, status, details, progress = row
    details = json.loads(details)
    header = Header(
        id=table_id,
        game=game,
        key=key,
        options=json.loads(options),
        public_options=details["options"],
        created=created,
        status=Status(status),
        seats=tuple(
            Seat(s["name"], tuple(s["clients"]), s["level"], s["away"] and Away(s["away"]), s["let_go"])
            for s in details["seats"]
        ),
        hosts=tuple(details["hosts"]),
        clock=details["clock"] and TimeControl(*details["clock"]),
        memory=details["memory"],
        hints=details["hints"],
        resumed=details["resumed"],
        rematch=details["rematch"] and Rematch(*details["rematch"]),
    )
    scores, to_act, outcome, clocks = json.loads(progress)
    clocks = clocks and Clocks(tuple(clocks[0]), tuple(clocks[1]), clocks[2])
    return Summary(header, Progress(scores, to_act, outcome, clocks))
