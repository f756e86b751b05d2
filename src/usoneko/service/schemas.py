"""The answers of version 1 of the protocol, for the OpenAPI document. docs/protocol.md explains them."""

from typing import Any, Literal, TypedDict


class Clock(TypedDict):
    initial: int
    increment: int


class Settings(TypedDict):
    memory: bool
    hints: bool
    shared: bool
    hotseat: bool
    listed: bool


class Seat(TypedDict):
    kind: Literal["open", "person", "bot"]
    name: str
    level: int | None
    connected: bool
    away: bool
    recoveries: int


class Outcome(TypedDict):
    winner: int
    reason: str


class Rematch(TypedDict):
    id: str
    seat: int


class SeatRequest(TypedDict):
    seat: int
    code: str


class You(TypedDict):
    seats: list[int]
    host: bool
    turn: bool
    let_go: bool
    letting_go: list[int]
    left: bool
    remembered: int
    event: str | None
    leaving: Literal["close", "free_seat", "resign", "stand_in", "stop_hosting"] | None
    newer_devices: bool
    request: SeatRequest | None


class Table(TypedDict):
    id: str
    game: str
    status: Literal["waiting", "playing", "finished", "closed"]
    created: int
    options: dict[str, Any]
    clock: Clock | None
    settings: Settings
    seats: list[Seat]
    spectators: int
    scores: list[int]
    outcome: Outcome | None
    resign: str | None
    rematch: Rematch | None
    next_table: str | None
    requests: list[SeatRequest]
    you: You


class Tables(TypedDict):
    tables: list[Table]


class Token(TypedDict):
    token: str


class Link(TypedDict):
    url: str
    reach: Literal["machine", "network", "internet"]
    qr: str


class Sentence(TypedDict):
    message: str
    args: dict[str, Any]


class Hint(TypedDict):
    action: str
    reason: Sentence
    details: dict[str, Any]


class Error(TypedDict):
    code: str
    reason: str
    text: Sentence


class Refusal(TypedDict):
    error: Error
