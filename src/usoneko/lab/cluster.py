"""Plays matches on a Dask cluster. The scheduler hands a lost worker's matches to the others."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from distributed import Client, KilledWorker, as_completed, get_worker

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Json, Text, excerpt
from usoneko.lab.journal import code_version
from usoneko.lab.match import Match, result_of
from usoneko.lab.players import Player

_IN_FLIGHT = 2000  # enough to keep hundreds of cores busy, without a million tasks in the scheduler's memory


class _Edition(NamedTuple):
    """A player's file as it is for this run. Workers outlive runs, and keep what they have imported."""

    name: str  # made from the content
    sent: bool  # or else it must be installed


def _content_name(file: Path) -> str:
    content = file.read_bytes()
    if file.suffix == ".py":
        content = content.replace(b"\r\n", b"\n")
    return f"{file.stem}-{hashlib.sha256(content).hexdigest()[:16]}{file.suffix}"


_as_first_imported = cache(_content_name)


def _send(client: Any, player: Player) -> _Edition | None:
    if (source := player.source()) is None:
        return None
    edition = _Edition(_content_name(source), player.stands_alone())
    if edition.sent:
        with tempfile.TemporaryDirectory() as folder:
            client.upload_file(str(shutil.copyfile(source, Path(folder, edition.name))), load=False)
    return edition


def _on_this_worker(player: Player, edition: _Edition | None) -> Player:
    if edition and edition.sent:
        return replace(player, copy=Path(get_worker().local_directory, edition.name))
    if edition and (source := player.source()) and _as_first_imported(source) != edition.name:
        text = Text(
            "a worker has a different version of {player}: install yours there, and restart the workers",
            player=excerpt(player.name),
        )
        raise UsonekoError("worker_differs", text)
    return player


def _checked_result(match: Match, version: str, editions: Mapping[str, _Edition | None]) -> Json:
    if code_version(match.game) != version:
        text = Text("a worker has a different version of Usoneko, so its results would differ")
        raise UsonekoError("worker_differs", text)
    players = [_on_this_worker(player, editions[player.name]) for player in match.players]
    return result_of(replace(match, players=players))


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
                future = client.submit(_checked_result, match, version, editions, pure=False)
                indices[future.key] = index
                running.add(future)

        try:
            if not client.nthreads():
                notice(Text("The cluster has no workers yet; waiting for one."))
            players = {player.name: player for match in todo.values() for player in match.players}
            editions = {name: _send(client, player) for name, player in players.items()}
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
