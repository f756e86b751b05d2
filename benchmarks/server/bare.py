"""The peer: the same stack, pragmas and group commit, with a handler that only commits a row and echoes."""

import sys
from itertools import count
from pathlib import Path

from starlette.applications import Starlette
from starlette.routing import WebSocketRoute

from usoneko.server.run import listen, run
from usoneko.storage.threaded import ThreadedDatabase

ADD_STEP = "INSERT INTO steps (table_no, n, seat, action) VALUES (?, ?, 0, ?)"


def main(folder):
    database, numbers = ThreadedDatabase(folder), count()

    async def echo(socket):
        await socket.accept()
        table = int(socket.path_params["table_id"], 16)
        async for text in socket.iter_text():
            await database.commit([(ADD_STEP, (table, next(numbers), text))])
            await socket.send_text(text)

    with listen("127.0.0.1", 0) as listener:
        print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
        run(Starlette(routes=[WebSocketRoute("/api/v1/tables/{table_id}/socket", echo)]), listener)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
