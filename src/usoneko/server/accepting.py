"""An event loop whose listener outlives an aborted connection.

On Windows, asyncio closes the listening socket when one accept fails (CPython issue 93821). Its other
loop has no such fault, but cannot run worker processes.
"""

import asyncio
import socket
import sys
from typing import Any

_ABORTED = (64, 1236, 10053, 10054)  # Windows errors: the other end went away before it was accepted


def retry_aborted_accepts(proactor: Any) -> None:
    accept = proactor.accept

    async def accept_one(listener: socket.socket) -> Any:
        while True:
            try:
                return await accept(listener)
            except OSError as error:
                if getattr(error, "winerror", None) not in _ABORTED or listener.fileno() == -1:
                    raise

    proactor.accept = lambda listener: asyncio.ensure_future(accept_one(listener))


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        proactor = asyncio.IocpProactor()
        retry_aborted_accepts(proactor)
        return asyncio.ProactorEventLoop(proactor)
    return asyncio.new_event_loop()
