"""Copies every match that can still be read from a damaged store into a new one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from usoneko.core.errors import UsonekoError
from usoneko.storage.database import Database, Statement
from usoneko.storage.folder import FILE_NAME, create_private, open_existing
from usoneko.storage.store import read_summary, step_statements, table_statements
from usoneko.tables.config import Status
from usoneko.tables.play import Play
from usoneko.tables.store import Entry, Progress

_GIVE_UP_AFTER = 20_000  # table numbers in a row with nothing readable, where the last number is itself lost
_UNREADABLE = (sqlite3.Error, msgspec.MsgspecError, UsonekoError, TypeError, UnicodeError)


class Salvaged(NamedTuple):
    whole: int
    in_part: int  # their readable beginnings open as replays


def salvage(folder: Path, target: Path) -> Salvaged:
    """The damaged store is only read."""
    with closing(open_existing(folder)) as damaged:
        damaged.execute("PRAGMA writable_schema = ON")  # or SQLite refuses a file that was cut short
        target.mkdir(parents=True, exist_ok=True)
        create_private(target / FILE_NAME)
        with closing(Database(target / FILE_NAME).connection) as sound:
            sound.execute("BEGIN")
            results = []
            for row in _table_rows(damaged):
                with suppress(*_UNREADABLE):
                    statements, whole = _recovered(damaged, row)
                    for statement in statements:
                        sound.execute(*statement)
                    results.append(whole)
            sound.executemany(
                "INSERT INTO documents VALUES (?, ?, ?, ?)", _rows(damaged, "SELECT * FROM documents")
            )
            sound.executemany("UPDATE uptime SET ms = ?", _rows(damaged, "SELECT ms FROM uptime"))
            sound.execute("COMMIT")
    return Salvaged(sum(results), len(results) - sum(results))


def _rows(damaged: sqlite3.Connection, sql: str, *values: object) -> list[Any]:
    """Those that come before the first unreadable one."""
    rows = []
    with suppress(sqlite3.Error):
        for row in damaged.execute(sql, values):
            rows.append(row)
    return rows


def _table_rows(damaged: sqlite3.Connection) -> Iterator[Any]:
    """Each is looked up by its number, since a scan would stop at the first bad page."""
    last = next((row[0] for row in _rows(damaged, "SELECT max(number) FROM tables")), None) or 0
    sql = "SELECT * FROM tables WHERE number = ?"
    found = 0
    for number in count(1):
        if number > max(last, found + _GIVE_UP_AFTER):
            return
        for row in _rows(damaged, sql, number):
            found = number
            yield row


def _recovered(damaged: sqlite3.Connection, row: Any) -> tuple[list[Statement], bool]:
    """The steps go through the referee, so that nothing garbled is kept."""
    number, *columns = row
    config, progress = read_summary(columns)
    state, entries, whole = config.start(), list[Entry](), False
    sql = "SELECT seat, action, decision, said, progress FROM steps WHERE table_no = ? AND n = ?"
    with suppress(*_UNREADABLE):
        while step := damaged.execute(sql, (number, len(entries))).fetchone():
            state = state.apply(*step[:2])
            entries.append(Entry(*step[:4]))
            progress = msgspec.json.decode(step[4], type=Progress) if step[4] else progress
        whole = config.status is not Status.FINISHED or state.outcome is not None
    if not whole and not state.outcome:
        config, progress = replace(config, status=Status.UPLOADED), Play.of(state).progress
    statements = table_statements(config, progress) + step_statements(config.id, progress, entries)
    return statements, whole or state.outcome is not None
