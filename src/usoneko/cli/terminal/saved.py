"""Terminal matches on disk. Each is an ordinary record, whose players' names say who the computer is."""

import os
import re
import tempfile
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from usoneko.core.errors import OptionError, UsonekoError
from usoneko.core.files import read_text
from usoneko.core.game import State
from usoneko.core.record import MAX_RECORD_BYTES, Record, write_record
from usoneko.core.text import Text
from usoneko.library import read_record

_COMPUTER = re.compile(r"computer, level ([1-5])", re.IGNORECASE)


class Seating(NamedTuple):
    seat: int  # the person's
    level: int


def open_record(path: Path) -> Record:
    return read_record(read_text(path, MAX_RECORD_BYTES))


def seating_of(record: Record) -> Seating | None:
    levels = [_COMPUTER.fullmatch(name or "") for name in record.names]
    if levels.count(None) != 1:
        return None
    return Seating(levels.index(None), next(int(found[1]) for found in levels if found))


def new_path(folder: Path, game: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(".txt", f"{game}-{datetime.now():%Y%m%d-%H%M%S}-", folder)
    os.close(handle)
    return Path(name)


def latest_unfinished(folder: Path, game: str) -> Path:
    for path in sorted(folder.glob(f"{game}-*.txt"), key=lambda path: path.stat().st_mtime_ns, reverse=True):
        try:
            if open_record(path).state.outcome is None:
                return path
        except UsonekoError:
            continue  # a damaged file must not hide the matches behind it
    raise OptionError(
        "nothing_to_resume", Text("there is no unfinished match to resume in {folder}", folder=folder)
    )


def save(path: Path, state: State, seating: Seating) -> None:
    """Replaces the file in one step, so that an interruption leaves the old match or the new."""
    seats = range(len(state.scores))
    names = tuple(None if seat == seating.seat else f"Computer, level {seating.level}" for seat in seats)
    draft = path.with_name(f".{path.name}.new")
    with draft.open("w", encoding="utf-8") as file:
        file.write(write_record(state, names))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
