import asyncio

import pytest

from usoneko.core.errors import UsonekoError
from usoneko.server.fair_queue import FairQueue
from usoneko.tables.compute import Asker


def served(size, askers):
    """The order in which askers who all arrive at once begin, or are dropped."""

    async def main():
        queue, order = FairQueue(size), []

        async def ask(asker):
            try:
                async with queue.turn(asker):
                    order.append(asker.client)
                    await asyncio.sleep(0)
            except UsonekoError as error:
                order.append(error.code)

        await asyncio.gather(*map(ask, askers))
        return order

    return asyncio.run(main())


def test_free_tokens_buy_an_address_no_more_turns():
    order = served(1, [*(Asker("greedy", f"token {n}") for n in range(50)), Asker("other", "other")])
    assert order.index("other") == 1


def test_the_members_of_a_club_take_turns():
    order = served(1, [Asker("club", "keen")] * 20 + [Asker("club", "a"), Asker("club", "b")])
    assert order[:4] == ["keen", "a", "b", "keen"]


def test_one_address_leaves_a_worker_free():
    async def main():
        queue = FairQueue(2)

        async def hold(address):
            async with queue.turn(Asker(address)):
                await asyncio.Event().wait()

        held = [asyncio.create_task(hold("greedy")) for _ in range(5)]
        await asyncio.sleep(0)
        assert queue.waiting_from("greedy") == 4
        async with queue.turn(Asker("other")):
            pass
        for task in held:
            task.cancel()
        await asyncio.gather(*held, return_exceptions=True)
        async with queue.turn(Asker("greedy")):  # cancelled turns were all given back
            assert queue.waiting_from("greedy") == 0

    asyncio.run(asyncio.wait_for(main(), 60))


@pytest.mark.parametrize("size", [1, 3])
def test_work_that_nobody_awaits_is_dropped(size):
    gone = Asker("a", "gone", lambda: False)
    assert sorted(served(size, [Asker("a", "first"), gone, gone, Asker("a", "last")])) == [
        "abandoned",
        "abandoned",
        "first",
        "last",
    ]
