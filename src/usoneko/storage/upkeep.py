"""What a store holds, and deleting the parts that its host names."""

import sqlite3
import time
from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

DAY = 24 * 3600


class Part(StrEnum):
    """The tables of one status, or the stored reviews."""

    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"
    UPLOADED = "uploaded"
    REVIEWS = "reviews"


class Holding(NamedTuple):
    items: int
    size: int  # in bytes, without the indexes


_TABLES = """
    SELECT count(*), total(length(options) + length(details) + length(progress) + (
        SELECT total(12 + length(action) + coalesce(length(progress), 0)) FROM steps WHERE table_no = number
    )) FROM tables WHERE status = :part AND created <= :before"""
_OLD = "SELECT id FROM tables WHERE created <= :before"
_REVIEWS = f"SELECT count(*), total(length(result)) FROM analyses WHERE table_id IN ({_OLD})"
_CHOSEN = "FROM tables WHERE status = :part AND created <= :before"
_DELETE_TABLES = (
    f"DELETE FROM steps WHERE table_no IN (SELECT number {_CHOSEN})",
    f"DELETE FROM members WHERE table_id IN (SELECT id {_CHOSEN})",
    f"DELETE FROM analyses WHERE table_id IN (SELECT id {_CHOSEN})",
    f"DELETE {_CHOSEN}",
)
_DELETE_REVIEWS = (f"DELETE FROM analyses WHERE table_id IN ({_OLD})",)
_DELETE_UPLOAD_NOTES = """
    DELETE FROM documents
    WHERE kind = 'upload' AND json_extract(data, '$.id') NOT IN (SELECT id FROM tables)"""


def _chosen(part: Part, days: int) -> dict[str, object]:
    return {"part": part.value, "before": time.time() - days * DAY}


def holding(connection: sqlite3.Connection, part: Part, days: int = 0) -> Holding:
    """Of the tables that were made at least so many days ago."""
    items, size = connection.execute(
        _REVIEWS if part is Part.REVIEWS else _TABLES, _chosen(part, days)
    ).fetchone()
    return Holding(items, int(size))


def prune(connection: sqlite3.Connection, parts: Collection[Part], days: int) -> None:
    connection.execute("BEGIN IMMEDIATE")
    for part in parts:
        for sql in _DELETE_REVIEWS if part is Part.REVIEWS else _DELETE_TABLES:
            connection.execute(sql, _chosen(part, days))
    connection.execute(_DELETE_UPLOAD_NOTES)
    connection.execute("COMMIT")
    connection.execute("VACUUM")  # gives the room back to the disk
