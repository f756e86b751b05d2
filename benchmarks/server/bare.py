"""The yardstick: the same stack, pragmas and batching, with a handler that only commits a row and echoes."""

import sys
from itertools import count
from pathlib import Path

from fastapi import FastAPI, WebSocket

from usoneko.server.run import listen, run
from usoneko.storage.database import Database


def main(folder):
    app, database, numbers = FastAPI(), Database(folder), count()

    @app.websocket("/api/v1/tables/{table_id}/socket")
    async def echo(socket: WebSocket, table_id: str):
        await socket.accept()
        async for text in socket.iter_text():
            row = int(table_id, 16), next(numbers), text
            await database.commit(
                [("INSERT INTO steps (table_no, n, seat, action) VALUES (?, ?, 0, ?)", row)]
            )
            await socket.send_text(text)

    with listen("127.0.0.1", 0) as listener:
        print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
        run(app, listener)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
