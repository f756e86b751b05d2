"""What a run needs to go on after a stop: the weights, their average, the optimisers and the curve.

Games in progress are not kept. Version 2 held another optimiser, so a run from it gives all but that.
"""

import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from msgspec import Struct

from usoneko.core.errors import OptionError
from usoneko.core.text import Text, printable
from usoneko.games.doubt.engine.network.model import Network
from usoneko.games.doubt.training.curve import Point
from usoneko.games.doubt.training.trainer import FIRST_BRAKE, Trainer

_VERSION = 3


class Identity(Struct, frozen=True):
    """The arguments of `usoneko train` that a resumed run must repeat."""

    seed: int
    decisions: int
    start: str | None  # the digest of the network that it exploits or hardens
    exploits: bool
    against: tuple[str, ...] = ()  # the digests of the networks named by --against
    league: bool = False


_FLAGS = {
    "seed": "--seed",
    "decisions": "--decisions",
    "start": "--harden/--exploit",
    "exploits": "--harden/--exploit",
    "against": "--against",
    "league": "--league",
}


class _Notes(Struct):
    version: int
    identity: Identity
    brake: float
    curve: list[Point]


class _Notes2(Struct):
    identity: str  # JSON: the two versions, the settings and the digest
    curve: list[Point]


class Checkpoint(Struct):
    notes: _Notes
    network: Network
    average: Network
    optimisers: dict[str, np.ndarray]

    def restore(self, trainer: Trainer) -> None:
        """Into a new trainer that started from `network`."""
        trainer.brake, trainer.curve = self.notes.brake, self.notes.curve
        for name, values in trainer.average.items():
            values.copy_(torch.from_numpy(self.average.weights[name]))
        states: list[dict[int, dict[str, torch.Tensor]]] = [{} for _ in trainer.optimisers]
        for key, stored in self.optimisers.items():
            optimiser, weight, name = key.split(".")
            states[int(optimiser)].setdefault(int(weight), {})[name] = torch.from_numpy(stored)
        for each, state in zip(trainer.optimisers, states, strict=True):
            each.load_state_dict(each.state_dict() | {"state": state})


def save(trainer: Trainer, identity: Identity, path: Path) -> None:
    tensors = {f"network.{name}": values for name, values in trainer.weights.items()}
    tensors |= {f"average.{name}": values for name, values in trainer.average.items()}
    for index, optimiser in enumerate(trainer.optimisers):
        for weight, state in optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser.{index}.{weight}.{name}": values for name, values in state.items()}
    arrays: dict[str, Any] = {name: values.detach().cpu().numpy() for name, values in tensors.items()}
    notes = msgspec.json.encode(_Notes(_VERSION, identity, trainer.brake, trainer.curve))
    with (partial := path.with_suffix(".partial")).open("wb") as file:
        np.savez(file, notes=np.frombuffer(notes, np.uint8), **arrays)
    partial.replace(path)


def read(path: Path) -> Checkpoint:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
            network, average = (Network.from_arrays(_group(stored, name)) for name in ("network", "average"))
            return Checkpoint(
                _read_notes(stored["notes"].tobytes()), network, average, _group(stored, "optimiser")
            )
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, msgspec.DecodeError) as error:
        text = Text("{path} is damaged, or is not a training checkpoint", path=printable(str(path)))
        raise OptionError("bad_checkpoint", text) from error


def load(identity: Identity, path: Path) -> Checkpoint:
    """Refuses a file from another run."""
    found = read(path)
    differing = {
        _FLAGS[field]: None
        for field in Identity.__struct_fields__
        if getattr(found.notes.identity, field) != getattr(identity, field)
    }
    if differing:
        text = Text(
            "{path} belongs to a run with other settings ({flags}); repeat those, or choose another folder",
            path=printable(str(path)),
            flags=[*differing],
        )
        raise OptionError("other_run", text)
    return found


def _group(stored: Mapping[str, Any], group: str) -> dict[str, Any]:
    return {name.removeprefix(f"{group}."): stored[name] for name in stored if name.startswith(f"{group}.")}


def _read_notes(data: bytes) -> _Notes:
    if "version" in msgspec.json.decode(data):
        notes = msgspec.json.decode(data, type=_Notes)
        if notes.version != _VERSION:
            raise ValueError("a later version")
        return notes
    old = msgspec.json.decode(data, type=_Notes2)
    _, _, settings, start = msgspec.json.decode(old.identity)
    exploits = start is not None and "frozen" in old.curve[-1].scores
    return _Notes(
        _VERSION, Identity(settings["seed"], settings["decisions"], start, exploits), FIRST_BRAKE, old.curve
    )
