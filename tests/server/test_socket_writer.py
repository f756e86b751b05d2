import asyncio

from usoneko.server.socket_writer import TRY_LATER, Outlets
from usoneko.tables import limits
from usoneko.tables.outbox import Feed


class Socket:
    """Takes messages only while it is open, as a server's `send` does."""

    def __init__(self, error=None):
        self.feed, self.got, self.open, self.error = Feed(None), [], asyncio.Event(), error
        self.open.set()

    async def send(self, message):
        await self.open.wait()
        if self.error:
            raise self.error
        self.got.append(message.get("text") or message["code"])


async def settle():
    for _ in range(6):
        await asyncio.sleep(0)


async def tell(sockets, frames):
    for frame in frames:
        for socket in sockets:
            socket.feed.send_frame(frame)
        await settle()


def with_two(slow, scene):
    async def run():
        outlets, quick = Outlets(), Socket()
        with outlets.pouring(slow.feed, slow.send), outlets.pouring(quick.feed, quick.send):
            await scene(quick)
        await settle()
        assert asyncio.all_tasks() == {asyncio.current_task()}

    asyncio.run(run())


def test_a_stalled_socket_holds_up_no_other_and_then_gets_all_in_order():
    slow = Socket()

    async def scene(quick):
        for round_ in ("abc", "def"):
            slow.open.clear()
            await tell([slow, quick], round_)
            assert quick.got == [*slow.got, *round_]
            slow.open.set()
            await settle()
            assert slow.got == quick.got
        slow.open.clear()
        await tell([slow], "g")  # still waiting when the socket closes

    with_two(slow, scene)


def test_a_socket_that_falls_too_far_behind_is_closed():
    slow, large = Socket(), "x" * (limits.UNREAD_BYTES // 2)

    async def scene(quick):
        slow.open.clear()
        await tell([slow, quick], ["a", *[large] * 4, "b"])
        slow.open.set()
        await settle()
        assert slow.got == ["a", TRY_LATER]
        assert quick.got == ["a", *[large] * 4, "b"]

    with_two(slow, scene)


def test_a_broken_socket_costs_the_others_nothing():
    for error in (OSError(), ValueError()):
        broken = Socket(error)

        async def scene(quick, broken=broken):
            await tell([broken, quick], "ab")
            assert quick.got == ["a", "b"]

        with_two(broken, scene)
