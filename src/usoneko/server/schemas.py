"""The shapes of version 1 of the protocol. docs/protocol.md explains them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

DAY = 24 * 3600
Level = Annotated[int, Field(ge=1, le=5)]


class _Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Me(_Body):
    kind: Literal["me"]


class Open(_Body):
    kind: Literal["open"]


class Bot(_Body):
    kind: Literal["bot"]
    level: Level


class Local(_Body):
    kind: Literal["local"]
    name: str = ""


class Clock(_Body):
    initial: int = Field(ge=10, le=30 * DAY, description="Seconds for each player in each game or hand")
    increment: int = Field(0, ge=0, le=DAY, description="Seconds added after each decision")


class NewSettings(_Body):
    memory: bool = False
    hints: bool = False


class NewTable(_Body):
    game: str
    seats: list[Annotated[Me | Open | Bot | Local, Field(discriminator="kind")]] = Field(max_length=16)
    name: str = ""
    options: dict[str, Any] = {}
    clock: Clock | None = None
    settings: NewSettings = NewSettings()


class Join(_Body):
    name: str = ""


class Bots(_Body):
    level: Level


class StandIn(_Body):
    seat: int


class Claim(_Body):
    code: str


class Settings(BaseModel):
    memory: bool
    hints: bool
    shared: bool
    hotseat: bool


class Seat(BaseModel):
    kind: Literal["open", "person", "bot"]
    name: str
    level: int | None
    connected: bool
    away: bool


class Outcome(BaseModel):
    winner: int
    reason: str


class Rematch(BaseModel):
    id: str
    seat: int


class You(BaseModel):
    seats: list[int]
    host: bool
    turn: bool
    let_go: bool


class Table(BaseModel):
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
    you: You


class Tables(BaseModel):
    tables: list[Table]


class Token(BaseModel):
    token: str


class Link(BaseModel):
    url: str
    reach: Literal["machine", "network", "internet"]
    qr: str


class Sentence(BaseModel):
    message: str
    args: dict[str, Any]


class Hint(BaseModel):
    action: str
    reason: Sentence
    details: dict[str, Any]


class Error(BaseModel):
    code: str
    reason: str
    text: Sentence


class Refusal(BaseModel):
    error: Error


# What a socket may send.


class Act(_Body):
    type: Literal["act"]
    decision: int = Field(ge=0, lt=2**31)
    action: str = Field(max_length=200)


class LetGo(_Body):
    type: Literal["let_go"]
    on: bool


class Show(_Body):
    type: Literal["show"]
    seat: int | None


class Emote(_Body):
    type: Literal["emote"]
    emote: Literal["hello", "hmm", "really", "trust_me", "nice", "oops", "thanks", "good_game"]


class Ping(_Body):
    type: Literal["ping"]


Message = Act | LetGo | Show | Emote | Ping
MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
