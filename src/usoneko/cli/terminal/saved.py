"""Terminal matches on disk. Each is an ordinary record, whose players' names say who the computer is."""

import os
import tempfile
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from usoneko.core.errors import OptionError, UsonekoError
from usoneko.core.files import read_text
from usoneko.core.game import State
from usoneko.core.record import MAX_RECORD_BYTES, Record, computer_level, computer_name, write_record
from usoneko.core.text import Text
from usoneko.games.library import read_record


class Seating(NamedTuple):
    seat: int  # the person's
    level: int


def open_record(path: Path) -> Record:
    return read_record(read_text(path, MAX_RECORD_BYTES))


def seating_of(record: Record) -> Seating | None:
    levels = [computer_level(name) for name in record.names]
    if levels.count(None) != 1:
        return None
    return Seating(levels.index(None), next(filter(None, levels)))


def is_own(path: Path, record: Record) -> bool:
    """Whether the file is just as `save` wrote it, so that saving over it loses nobody's additions."""
    unnamed = [name if computer_level(name) else None for name in record.names]
    return read_text(path, MAX_RECORD_BYTES) == write_record(record.state, unnamed)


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
    names = tuple(None if seat == seating.seat else computer_name(seating.level) for seat in seats)
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(write_record(state, names))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        text = Text("cannot save the match in {path}: {cause}", path=path, cause=error.strerror or "")
        raise UsonekoError("unwritable", text) from error
