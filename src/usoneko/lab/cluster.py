"""Plays matches on a Dask cluster. The scheduler hands a lost worker's matches to the others."""

from collections.abc import Callable, Generator, Mapping
from concurrent.futures import CancelledError
from itertools import islice
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, as_completed

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Json, Text, excerpt
from usoneko.lab.journal import code_version
from usoneko.lab.match import Match, result_of

_IN_FLIGHT = 2000  # enough to keep hundreds of cores busy, without a million tasks in the scheduler's memory


def _checked_result(match: Match, version: str) -> Json:
    if code_version(match.game) != version:
        text = Text("a worker has a different version of Usoneko, so its results would differ")
        raise UsonekoError("worker_differs", text)
    return result_of(match)


def _connect(address: str) -> Any:
    try:
        return Client(address, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        text = Text(
            "cannot reach a Dask scheduler at {address}: {cause}",
            address=excerpt(address, 80),
            cause=excerpt(error, 120),
        )
        raise UsonekoError("no_scheduler", text) from error


def play(
    todo: Mapping[int, Match], address: str, notice: Callable[[Text], None]
) -> Generator[tuple[int, Json], None, None]:
    version = code_version(next(iter(todo.values())).game)
    waiting = iter(todo.items())
    indices: dict[str, int] = {}
    with _connect(address) as client:
        running = as_completed(loop=client.loop)

        def submit(count: int) -> None:
            for index, match in islice(waiting, count):
                future = client.submit(_checked_result, match, version, pure=False)
                indices[future.key] = index
                running.add(future)

        try:
            if not client.nthreads():
                notice(Text("The cluster has no workers yet; waiting for one."))
            for source in {player.source() for match in todo.values() for player in match.players}:
                if source and source.parent == Path.cwd():  # a one-file bot need not be installed everywhere
                    client.upload_file(str(source), load=False)
            submit(_IN_FLIGHT)
            for batch in running.batches():
                for future, result in zip(batch, client.gather(batch), strict=True):
                    yield indices.pop(future.key), result
                submit(len(batch))
        except ModuleNotFoundError as error:
            text = Text("{module} is not installed on the cluster", module=error.name)
            raise UsonekoError("worker_differs", text) from error
        except (OSError, CancelledError, KilledWorker) as error:
            text = Text(
                "the cluster failed ({cause}); run the same command again to carry on",
                cause=excerpt(error, 120),
            )
            raise UsonekoError("cluster_failed", text) from error
