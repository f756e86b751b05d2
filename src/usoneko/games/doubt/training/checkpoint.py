"""A run's whole state in one file, so that a resumed run ends exactly as an unbroken one would."""

import json
import zipfile
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from usoneko.core.errors import OptionError
from usoneko.core.text import Json, Text, printable
from usoneko.games.doubt.engine.network.features import VERSION as ENCODER_VERSION
from usoneko.games.doubt.training.trainer import Trainer

_VERSION = 2
# By the names that this version stores them under.
_COLLECTOR_ARRAYS = {"games": "games", "matches": "matches", "styles": "styles", "quirks": "perturbations"}


def _arrays(trainer: Trainer) -> Iterator[tuple[str, NDArray[Any]]]:
    groups = {
        "network": trainer.network.weights,
        "average": trainer.average.weights,
        "means": trainer.optimiser.means,
        "squares": trainer.optimiser.squares,
    }
    groups |= {f"past{index}": network.weights for index, network in enumerate(trainer.past)}
    for group, arrays in groups.items():
        for name, values in arrays.items():
            yield f"{group}.{name}", values
    for index, collector in enumerate(trainer.collectors):
        for stored, name in _COLLECTOR_ARRAYS.items():
            yield f"hall{index}.{stored}", getattr(collector, name).view(np.uint8)


def _identity(trainer: Trainer) -> str:
    victim = trainer.victim and trainer.victim.digest()
    return json.dumps([_VERSION, ENCODER_VERSION, asdict(trainer.settings), victim])


def _notes(trainer: Trainer) -> Json:
    return {
        "identity": _identity(trainer),
        "random": trainer.random.bit_generator.state,
        "steps": trainer.optimiser.steps,
        "past": len(trainer.past),
        "curve": trainer.curve,
    }


def _restore_notes(trainer: Trainer, notes: Json) -> None:
    trainer.past += [trainer.network.copy() for _ in range(notes["past"] - len(trainer.past))]
    trainer.random.bit_generator.state = notes["random"]
    trainer.optimiser.steps, trainer.curve = notes["steps"], notes["curve"]


def save(trainer: Trainer, path: Path) -> None:
    notes = _notes(trainer)
    arrays = dict(_arrays(trainer), notes=np.frombuffer(json.dumps(notes).encode(), np.uint8))
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)
    partial.replace(path)


def restore(trainer: Trainer, path: Path) -> None:
    """Put a new trainer into the saved state. Refuses a file from another run."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
            notes = json.loads(stored["notes"].tobytes())
            same = notes["identity"] == _identity(trainer)
            if same:
                _restore_notes(trainer, notes)
                for name, values in _arrays(trainer):
                    values[...] = stored[name]
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        text = Text("{path} is damaged, or is not a training checkpoint", path=printable(str(path)))
        raise OptionError("bad_checkpoint", text) from error
    if not same:
        text = Text(
            "{path} belongs to a run with other settings; repeat those, or choose another folder",
            path=printable(str(path)),
        )
        raise OptionError("other_run", text)
