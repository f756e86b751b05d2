"""A table's socket, and the messages that a client may send on it."""

from typing import Annotated, Literal

from msgspec import Meta

from usoneko.core.errors import UsonekoError
from usoneko.core.operations import Body, socket
from usoneko.service.call import Call
from usoneko.service.connection import Connection
from usoneko.tables import frames
from usoneko.tables.outbox import Outbox


class Act(Body, tag="act", frozen=True):
    decision: Annotated[int, Meta(ge=0, lt=2**31)]
    action: Annotated[str, Meta(max_length=200)]


class LetGo(Body, tag="let_go", frozen=True):
    on: bool


class Show(Body, tag="show", frozen=True):
    seat: int | None


class Visible(Body, tag="visible", frozen=True):
    on: bool


class Emote(Body, tag="emote", frozen=True):
    emote: Literal["hello", "hmm", "really", "trust_me", "nice", "oops", "thanks", "good_game"]


class Ping(Body, tag="ping", frozen=True):
    pass


Message = Act | LetGo | Show | Visible | Emote | Ping


@socket("/api/v1/tables/{table_id}/socket")
async def table_socket(
    call: Call, table_id: str, seat: int | None = None, visible: bool = True, watch: bool = False
) -> Connection:
    table = await call.manager.open(table_id)
    outbox = Outbox(None if watch else call.visitor, visible, call.address, call.device)

    async def act(message: Act) -> None:
        try:
            await table.act(outbox, message.decision, message.action)
        except UsonekoError as error:
            outbox.refuse(error, message.decision)
            if error.code == "stale":
                table.audience.send_snapshot(outbox)

    async def handle(message: Message) -> None:
        match message:
            case Act():
                await act(message)
            case LetGo():
                await table.let_go(outbox, message.on)
            case Show():
                await table.show(outbox, message.seat)
            case Visible():
                await table.set_visible(outbox, message.on)
            case Emote():
                table.emote(outbox, message.emote)
            case Ping():
                outbox.send(frames.Pong())

    await table.attach(outbox, seat)
    return Connection(call, outbox, Message, handle, lambda: table.detach(outbox))
