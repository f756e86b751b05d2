import asyncio
import json

from usoneko.server.socket_writer import write_frames
from usoneko.service.connection import TRY_LATER
from usoneko.tables import frames, limits
from usoneko.tables.outbox import Outbox


class Socket:
    """Takes messages only while it is open, as a server's `send` does."""

    def __init__(self):
        self.outbox, self.got, self.open, self.error = Outbox(None), [], asyncio.Event(), None
        self.open.set()
        self.writer = asyncio.create_task(write_frames(self.outbox, self.send))

    async def send(self, message):
        await self.open.wait()
        if self.error:
            raise self.error
        self.got.append(json.loads(message["text"])["emote"] if "text" in message else message["code"])


async def tell(sockets, words):
    for word in words:
        for socket in sockets:
            socket.outbox.send(frames.Emote(0, word))
        await asyncio.sleep(0)
    await asyncio.sleep(0)


def test_a_stalled_socket_holds_up_no_other_and_then_gets_all_in_order():
    async def scene():
        slow, quick = Socket(), Socket()
        slow.open.clear()
        await tell([slow, quick], "abc")
        assert (slow.got, quick.got) == ([], [*"abc"])
        slow.open.set()
        await tell([slow, quick], "d")
        assert slow.got == quick.got == [*"abcd"]

    asyncio.run(scene())


def test_a_socket_that_falls_too_far_behind_is_closed():
    async def scene():
        slow, quick, large = Socket(), Socket(), "x" * (limits.UNREAD_BYTES // 2)
        slow.open.clear()
        await tell([slow, quick], ["a", *[large] * 4, "b"])
        slow.open.set()
        await slow.writer
        assert slow.got == ["a", TRY_LATER]
        assert quick.got == ["a", *[large] * 4, "b"]

    asyncio.run(scene())


def test_the_writer_ends_quietly_when_its_socket_is_gone():
    async def scene():
        broken = Socket()
        broken.error = OSError()
        await tell([broken], "ab")
        assert await broken.writer is None and broken.got == []

    asyncio.run(scene())
