"""Drives a trainer to its end, keeping its folder up to date."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from usoneko.core.errors import OptionError
from usoneko.core.text import Text, printable
from usoneko.games.doubt.engine.network.model import FIRST_SHIPPED, Network, shipped
from usoneko.games.doubt.training import checkpoint
from usoneko.games.doubt.training.curve import write_curve
from usoneko.games.doubt.training.league import League
from usoneko.games.doubt.training.pool import ON_GPU
from usoneko.games.doubt.training.trainer import LEAGUE_POOLS, Settings, Trainer

_SECONDS_BETWEEN_SAVES = 45
_EARLIER_NETWORKS = 10  # how many are set aside over a run


def run(
    folder: Path,
    settings: Settings,
    start: Network | None = None,
    exploits: bool = False,
    report: Callable[[Trainer], None] = lambda _: None,
    against: Sequence[Network] = (),
) -> Trainer:
    """Train from a network or from nothing, going on from the folder's checkpoint if it has one.

    `report` also gets the trainers of a league's best responses.
    """
    digest = start.digest() if start else None
    named = tuple(rival.digest() for rival in against)
    identity = checkpoint.Identity(
        settings.seed, settings.decisions, digest, exploits, named, settings.league
    )
    victim = start if exploits else None
    rivals = [victim] * settings.pools if victim else against
    if settings.league and start:
        # Until the league seats its members. A deep one makes the tables encode what deep layers read.
        rivals = [max([start, *against], key=lambda network: network.is_deep)] * LEAGUE_POOLS
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / "checkpoint.npz").exists():
        saved = checkpoint.load(identity, folder / "checkpoint.npz")
        saved.restore(trainer := Trainer(settings, saved.network, rivals))
    elif (weights := folder / "weights.npz").exists():
        text = Text("{path} would be overwritten; choose another folder", path=printable(str(weights)))
        raise OptionError("other_run", text)
    else:
        trainer = Trainer(settings, victim or first_network(start, settings.seed), rivals)
        if settings.league:  # or another run could take up this one's first response
            checkpoint.save(trainer, identity, folder / "checkpoint.npz")
    (folder / "settings.json").write_text(json.dumps(asdict(settings)) + "\n", encoding="utf-8")
    report(trainer)
    saved_at, league = time.monotonic(), League(folder, trainer, against) if settings.league else None
    while trainer.progress < 1:
        if league:
            league.prepare_round(report)
        before = int(trainer.progress * _EARLIER_NETWORKS)
        trainer.advance()
        report(trainer)
        if (
            before < (reached := int(trainer.progress * _EARLIER_NETWORKS)) < _EARLIER_NETWORKS
            and not exploits
        ):
            trainer.averaged().save(folder / f"weights-at-{100 * reached // _EARLIER_NETWORKS}.npz")
        if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
            save(trainer, identity, folder)
            saved_at = time.monotonic()
    save(trainer, identity, folder)
    return trainer


def start_named(name: str, folder: Path) -> Network:
    """A weights file, or "shipped": for a run that began under an earlier release, that release's."""
    if name != "shipped":
        return Network.load(Path(name))
    path, first = folder / "checkpoint.npz", shipped(FIRST_SHIPPED)
    began_from_first = path.exists() and checkpoint.read(path).notes.identity.start == first.digest()
    return first if began_from_first else shipped()


def first_network(start: Network | None, seed: int) -> Network:
    """A CPU would take days over the deep layers, so only a GPU adds them."""
    random = np.random.default_rng(seed)
    network = start or Network.untrained(random)
    return network.deepened(random) if ON_GPU and not network.is_deep else network


def save(trainer: Trainer, identity: checkpoint.Identity, folder: Path) -> None:
    checkpoint.save(trainer, identity, folder / "checkpoint.npz")
    trainer.averaged().save(folder / "weights.npz")
    write_curve(trainer.curve, folder)
