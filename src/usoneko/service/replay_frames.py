"""A past match for the replay page: for each step, what changed in one viewer's snapshot, and its events."""

import gzip
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import msgspec

from usoneko.core.game import Step
from usoneko.core.text import Json
from usoneko.core.views import to_data
from usoneko.tables.config import TableConfig

Change = tuple[tuple[str | int, ...], Any]  # a path into the snapshot, and the value to put there


def changes(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> Iterator[Change]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in new:
            yield from changes(old[key], new[key], (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from changes(pair[0], pair[1], (*path, index))
    else:
        yield path, new


def frames(config: TableConfig, steps: Sequence[Step], seat: int | None) -> bytes:
    """Gzipped JSON: a frame for the start, and one after each step. With no seat, everything is face up."""
    result: list[Json] = []
    shown: Json | None = None
    event_count = 0
    for state in accumulate(steps, lambda state, step: state.apply(*step), initial=config.start()):
        view = state.view(seat)
        snapshot = {**to_data(state.revealed() if seat is None else view.snapshot()), "legal": []}
        result.append({"changes": [*changes(shown, snapshot)], "events": view.events[event_count:]})
        shown, event_count = snapshot, len(view.events)
    return gzip.compress(msgspec.json.encode(result), 6, mtime=0)
