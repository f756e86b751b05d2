"""A worker process and its jobs. It ends with its input, so a killed server leaves none behind."""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from usoneko.core.errors import UsonekoError
from usoneko.core.game import View
from usoneko.core.text import Json
from usoneko.games import registry

if TYPE_CHECKING:
    from usoneko.storage.store import Stored

LENGTH_BYTES = 4


def packet(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(LENGTH_BYTES) + data


def warm_up(game: str) -> None:
    registry.bots(game).warm_up(lambda: None)


def bot_turn(game: str, level: int, seed: int, view: View) -> str:
    return str(registry.bots(game).level(level, seed, 1.0).act(view))


def hint(game: str, view: View) -> Json:
    return registry.advisor(game).hint(view).to_data()


def review(stored: "Stored", seat: int, progress: Callable[[float], None]) -> Json:
    return registry.advisor(stored.header.game).review(stored.replay(), seat, progress)


def main() -> None:
    signal.signal(
        signal.SIGINT, signal.SIG_IGN
    )  # Ctrl-C reaches the whole group; the server ends its workers
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    requests, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not be taken for an answer

    def answer(kind: str, value: object) -> None:
        data = packet((kind, value))
        try:
            answers.write(data)
            answers.flush()
        except OSError:
            os._exit(0)

    while length := requests.read(LENGTH_BYTES):
        data = requests.read(int.from_bytes(length))
        try:
            target, args, reports = pickle.loads(data)
            module, _, name = target.partition(":")
            extra = [lambda done: answer("progress", done)] if reports else []
            answer("result", getattr(import_module(module), name)(*args, *extra))
        except UsonekoError as error:
            answer("refusal", error)
        except Exception as error:
            # Where it failed, but not the message, which might quote a hidden card.
            answer("failure", "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__)


if __name__ == "__main__":
    main()
