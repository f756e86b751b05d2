"""A past match as a film: for each step, what changed in one viewer's snapshot, and its new events."""

import asyncio
import json
import zlib
from collections.abc import AsyncIterator, Iterator
from typing import Any

from usoneko.core.errors import UsonekoError
from usoneko.core.game import State
from usoneko.core.keys import new_key
from usoneko.core.text import Json, Text
from usoneko.games import registry
from usoneko.tables.store import Stored

Change = tuple[tuple[str | int, ...], Any]  # a path into the snapshot, and the value to put there

_GZIP = 16 + zlib.MAX_WBITS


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


async def _states(state: State, stored: Stored, count: int | None = None) -> AsyncIterator[State]:
    """Live tables get a turn after every step. A thread would keep the interpreter from them for longer."""
    yield state
    for seat, action in stored.steps[:count]:
        await asyncio.sleep(0)
        state = state.apply(seat, action)
        yield state


async def film(stored: Stored, seat: int | None) -> bytes:
    """Gzipped JSON: a frame for the start, and one after each step. With no seat, everything is face up."""
    packer = zlib.compressobj(wbits=_GZIP)
    parts: list[bytes] = []
    shown: Json | None = None
    told = 0
    async for state in _states(stored.config.start(), stored):
        view = state.view(seat)
        snapshot = {**(state.revealed() if seat is None else view.snapshot()), "legal": []}
        frame = {"changes": [*changes(shown, snapshot)], "events": view.events[told:]}
        text = ("," if shown else "[") + json.dumps(frame, separators=(",", ":"))
        parts.append(packer.compress(text.encode()))
        shown, told = snapshot, len(view.events)
    return b"".join([*parts, packer.compress(b"]"), packer.flush()])


async def position(stored: Stored, move: int) -> State:
    """The state after so many steps. It forgets the walls of later hands, which the replay has shown."""
    if not 0 <= move <= len(stored.steps):
        text = Text("this match has moves 0 to {last}", last=len(stored.steps))
        raise UsonekoError("bad_request", text)
    game = registry.game(stored.config.game)
    state = await _after(stored.config.start(), stored, move)
    options, dealt = state.recorded_options(), game.stage(state.view(None)) + 1
    if len(options.get("walls", ())) > dealt:
        start = game.start(new_key(), {**options, "walls": options["walls"][:dealt]})
        state = await _after(start, stored, move)
    return state


async def _after(start: State, stored: Stored, count: int) -> State:
    last = start
    async for state in _states(start, stored, count):
        last = state
    return last
