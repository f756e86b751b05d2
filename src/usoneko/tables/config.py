"""All that is stored about a table except its actions: the game, the settings, and who sits where."""

import secrets
import time
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from usoneko.core.game import State
from usoneko.core.keys import new_key
from usoneko.core.text import Json
from usoneko.core.views import to_data
from usoneko.games import registry

SECRET_OPTIONS = ("seed", "walls")
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that look alike


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"
    UPLOADED = "uploaded"  # a record that someone brought; never live


class Away(StrEnum):
    LEFT = "left"
    ABSENT = "absent"


class TimeControl(NamedTuple):
    initial: int  # seconds
    increment: int


class Seat(Struct, frozen=True):
    """A person if it has `clients` (their devices' hashed tokens), a bot if it has a `level`, else open."""

    name: str = ""
    clients: tuple[str, ...] = ()
    level: int | None = None
    away: Away | None = None
    let_go: bool = False

    @property
    def kind(self) -> str:
        return "person" if self.clients else "bot" if self.level else "open"

    @property
    def automated(self) -> bool:
        return self.level is not None or self.away is not None


class Rematch(NamedTuple):
    id: str
    seat: int


class TableConfig(Struct, frozen=True):
    """It is stored as JSON, so a new field needs a default, here and in `Seat`."""

    id: str
    game: str
    key: bytes
    options: Json = field(name="secret_options")  # may hold walls
    public_options: Json = field(name="options")
    created: float
    status: Status
    seats: tuple[Seat, ...]
    hosts: tuple[str, ...]
    clock: TimeControl | None = None
    memory: bool = False
    hints: bool = False
    resumed: bool = False  # played on from a position of another match
    rematch: Rematch | None = None

    @property
    def shared(self) -> bool:
        """Whether several people play."""
        return sum(seat.level is None for seat in self.seats) > 1

    @property
    def hotseat(self) -> bool:
        """Whether some of them share a device."""
        people = [seat.clients[0] for seat in self.seats if seat.clients]
        return len(set(people)) < len(people)

    @property
    def hints_allowed(self) -> bool:
        return self.hints or not self.shared

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.kind == "open"]

    def seats_of(self, client: str | None) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if client in seat.clients)

    def with_seats(self, numbers: Sequence[int], **changes: Any) -> "TableConfig":
        seats = (replace(seat, **changes) if n in numbers else seat for n, seat in enumerate(self.seats))
        return replace(self, seats=tuple(seats))

    def start(self) -> State:
        return registry.game(self.game).start(self.key, self.options)


def new_config(game: str, options: Mapping[str, Any], seats: Sequence[Seat], host: str) -> TableConfig:
    """A waiting table with a fresh key. Raises OptionError."""
    key = new_key()
    state = registry.game(game).start(key, options)
    return TableConfig(
        id="".join(secrets.choice(_ID_LETTERS) for _ in range(12)),
        game=game,
        key=key,
        options=state.recorded_options(),  # every value in force, so that a new default changes no old match
        public_options=to_data(state.view(None).snapshot())["options"],
        created=time.time(),
        status=Status.WAITING,
        seats=tuple(seats),
        hosts=(host,),
    )
