"""Drives a trainer to its end, keeping its folder up to date."""

import json
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from usoneko.core.errors import OptionError
from usoneko.core.text import Text, printable
from usoneko.games.doubt.training import checkpoint
from usoneko.games.doubt.training.curve import write_curve
from usoneko.games.doubt.training.trainer import Trainer

_SECONDS_BETWEEN_SAVES = 45


def run(trainer: Trainer, folder: Path, report: Callable[[Trainer], None]) -> None:
    """Train, going on from the folder's checkpoint if it has one."""
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / "checkpoint.npz").exists():
        checkpoint.restore(trainer, folder / "checkpoint.npz")
    elif (weights := folder / "weights.npz").exists():
        text = Text("{path} would be overwritten; choose another folder", path=printable(str(weights)))
        raise OptionError("other_run", text)
    (folder / "settings.json").write_text(json.dumps(asdict(trainer.settings)) + "\n", encoding="utf-8")
    report(trainer)
    saved = time.monotonic()
    while not trainer.done:
        known = len(trainer.past)
        trainer.advance()
        report(trainer)
        if len(trainer.past) > known:
            trainer.past[-1].save(folder / f"weights-{known:02}.npz")
        if time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
            _save(trainer, folder)
            saved = time.monotonic()
    _save(trainer, folder)


def _save(trainer: Trainer, folder: Path) -> None:
    checkpoint.save(trainer, folder / "checkpoint.npz")
    trainer.average.save(folder / "weights.npz")
    write_curve(trainer.curve, folder)
