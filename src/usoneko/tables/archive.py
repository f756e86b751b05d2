"""Matches that are no longer live: opening them, keeping uploaded ones, and playing on from them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from usoneko.core.errors import UsonekoError
from usoneko.core.game import LEVELS, State
from usoneko.core.options import check_seat, one_of
from usoneko.core.record import computer_name
from usoneko.core.text import Text, printable
from usoneko.storage.store import Stored, Summary, header_statements, step_statements
from usoneko.tables import limits
from usoneko.tables.config import Header, Seat, Status, new_header
from usoneko.tables.manager import Hall, no_table
from usoneko.tables.play import Entry, Play
from usoneko.tables.seating import not_over
from usoneko.tables.table import Table


@dataclass(frozen=True)
class Past:
    """A match that can never go on, so that all of it may be shown to anyone who has its id."""

    stored: Stored
    state: State

    @property
    def header(self) -> Header:
        return self.stored.header

    @cached_property
    def names(self) -> tuple[str, ...]:
        """For a record. A person who gave no name has ""."""
        return tuple(computer_name(seat.level) if seat.level else seat.name for seat in self.header.seats)

    def seat_of(self, client: str | None) -> int | None:
        return next(iter(self.header.seats_of(client)), None)


async def find(hall: Hall, table_id: str) -> Stored:
    """A past match, not yet replayed. Raises `no_table`, or `not_over` for one that is live."""
    stored = await hall.store.load(table_id)
    if stored is None or stored.header.open_seats:
        raise no_table() if stored is None or stored.header.status is Status.CLOSED else not_over()
    if stored.header.status is Status.PLAYING:
        raise not_over()
    return stored


async def load(hall: Hall, table_id: str) -> Past:
    stored = await find(hall, table_id)
    async with hall.replaying:
        return Past(stored, await asyncio.to_thread(stored.replay))


async def keep_upload(hall: Hall, client: str, state: State, names: Sequence[str | None]) -> str:
    """Stores a record, finished or not, and returns its new id. It is nobody's table and is never live."""
    padded = [*names, *[""] * len(state.scores)][: len(state.scores)]
    seats = [Seat(printable(name or "")[: limits.NAME_LENGTH], ("",)) for name in padded]
    header = replace(new_header(state.game, state.recorded_options(), seats, client), status=Status.UPLOADED)
    steps = step_statements(header.id, 0, [Entry(*step) for step in state.steps], None)
    await hall.store.database.commit(header_statements(header, Play.of(state).progress) + steps)
    return header.id


async def play_on(hall: Hall, client: str, state: State, seat: int, level: int, name: str = "") -> Table:
    """A table against bots from this position. Its key is new, so walls not yet dealt are new too."""
    if state.outcome:
        raise UsonekoError("not_playing", Text("the match is over at this point; choose an earlier one"))
    check_seat(seat, len(state.scores))
    seats = [Seat(level=one_of("level", level, LEVELS))] * len(state.scores)
    seats[seat] = Seat(limits.clean_name(name), (client,))
    header = replace(new_header(state.game, state.recorded_options(), seats, client), resumed=True)
    stored = Stored(header, Play.of(state).progress, [*state.steps])
    return await hall.add(header, await asyncio.to_thread(stored.replay))


async def finished_by(hall: Hall, client: str, limit: int = 2000) -> list[Summary]:
    """Newest first, with nothing replayed."""
    return await hall.store.tables_of(client, finished=True, offset=0, limit=limit)
