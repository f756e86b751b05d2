"""What tables need from a store, and the values that pass between them."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from usoneko.core.errors import UsonekoError
from usoneko.core.game import State, Step
from usoneko.core.text import Json, Text
from usoneko.tables.clocks import Clocks
from usoneko.tables.config import TableConfig


class Entry(NamedTuple):
    """A step of a match, with what is needed to recognise it if a client sends it again."""

    seat: int
    action: str
    decision: int | None = None
    said: str | None = None  # the client's own spelling, where it differs


class Progress(Struct, frozen=True, array_like=True):
    """How a match stands. It is stored beside the steps, so that listing tables replays nothing."""

    scores: tuple[int, ...]
    to_act: tuple[int, ...]
    outcome: Json | None
    clocks: Clocks | None


class Summary(NamedTuple):
    config: TableConfig
    progress: Progress

    def place_of(self, seat: int) -> int | None:
        """From 1, or None in an unfinished match. Equal scores rank by seat, as the referees have it."""
        scores, outcome = self.progress.scores, self.progress.outcome
        if outcome is None:
            return None
        if outcome["winner"] == seat:
            return 1
        return max(2, 1 + sum((score, -other) > (scores[seat], -seat) for other, score in enumerate(scores)))


class Stored(NamedTuple):
    config: TableConfig
    progress: Progress
    steps: Sequence[Step]


class Document(NamedTuple):
    """Whatever is kept besides tables. Its kind, key and owner together name it."""

    kind: str
    key: str
    owner: str
    data: Any  # JSON; writing None deletes the document


def store_damaged() -> UsonekoError:
    text = Text("the store is damaged; its host can save what is readable with “usoneko store salvage”")
    return UsonekoError("store_damaged", text)


class Store(Protocol):
    """A write returns once it is durable. If it fails it raises `store_failed`, and nothing has changed."""

    @property
    def healthy(self) -> bool:
        """Whether the last write succeeded."""

    @property
    def damaged(self) -> bool:
        """Whether a read or a write has met a broken page."""

    def now(self) -> int:
        """The uptime: milliseconds in which this store's hosts could take actions. Clocks run on it."""

    def resumes_in(self) -> int:
        """Milliseconds for which the uptime will yet stand, so that pages can reconnect after an outage."""

    @property
    def outages(self) -> int:
        """A count that changes whenever the uptime has stood still, or starts to."""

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
        """Adds or updates a table, and appends steps numbered from `first_step`."""

    async def save_uptime(self) -> None:
        """Every other write saves it too."""

    async def load(self, table_id: str) -> Stored | None: ...

    async def summary(self, table_id: str) -> Summary | None: ...

    async def documents(
        self, kind: str, *, key: str | None = None, owner: str | None = None
    ) -> list[Document]:
        """Those of a kind, with this key and this owner if given, in the order of their keys."""

    async def write(self, *documents: Document) -> None:
        """Adds, replaces or deletes them, all at once."""

    async def tables_of(self, client: str, *, finished: bool, offset: int, limit: int) -> list[Summary]:
        """Newest first."""

    async def listed_tables(self, *, since: float, limit: int) -> list[Summary]:
        """Those that are waiting, newest first."""

    async def tables_naming(self, client: str) -> list[Summary]:
        """Every table that knows the client in any way, oldest first. It reads them all, so it is slow."""

    async def documents_naming(self, client: str) -> list[Document]:
        """Likewise."""

    async def timed_matches(self) -> list[Summary]:
        """The tables that are being played with a clock."""

    async def count_unfinished(self, client: str) -> int: ...

    async def was_played(self, table_id: str, seat: int, decision: int, said: str) -> bool: ...

    async def analysis(self, table_id: str, name: str) -> Json | None: ...

    async def save_analysis(self, table_id: str, name: str, result: Json) -> None: ...


async def states(start: State, steps: Sequence[Step]) -> AsyncIterator[State]:
    """The start, and the state after each step. Other tasks run in between, so a long match stalls nobody."""
    state = start
    yield state
    for seat, action in steps:
        await asyncio.sleep(0)
        state = state.apply(seat, action)
        yield state


async def replay(config: TableConfig, steps: Sequence[Step]) -> State:
    """The state after all these steps."""
    async for state in states(config.start(), steps):
        last = state
    return last
