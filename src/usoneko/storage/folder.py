"""The folder in which a server keeps its store, and backups of it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import platformdirs

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text

FILE_NAME = "usoneko.sqlite3"


def default_folder() -> Path:
    return platformdirs.user_data_path("usoneko", appauthor=False)


def data_folder(given: Path | None) -> Path:
    # Path's own expanduser raises for an unknown user.
    return Path(os.path.expanduser(given)) if given else default_folder()  # noqa: PTH111


def create_private(path: Path) -> None:
    """A new, empty file that only its owner may read, since a store holds the walls of live matches."""
    os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


def back_up(folder: Path, target: Path) -> None:
    """Writes a consistent copy of a store, live or not, to a new file."""
    source = folder / FILE_NAME
    if not source.is_file():
        raise UsonekoError("no_store", Text("there is no store in {folder}", folder=folder))
    create_private(target)
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
            live.backup(copy)
    except sqlite3.Error as error:
        target.unlink()
        raise UsonekoError("store_failed", Text("the backup failed: {cause}", cause=error)) from error
