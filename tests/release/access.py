"""The only private imports of the release tests. When a module moves, change its line here."""

from pathlib import Path

import typer

from usoneko.cli.main import build_app
from usoneko.games import registry


def app() -> typer.Typer:
    return build_app()


def yardsticks(game: str):
    """Factories that take a seed and an effort, by name."""
    return registry.bots(game).YARDSTICKS


def interrupted_training(folder: Path, decisions: int, seed: int, adjust) -> None:
    """The folder of `usoneko train` after one round. `adjust` edits each array, before and after the round.

    Only the capture script calls this: the command itself saves a run no sooner than after 45 seconds.
    """
    from usoneko.games.doubt.training import checkpoint
    from usoneko.games.doubt.training.curve import write_curve
    from usoneko.games.doubt.training.trainer import Trainer, settings_for

    trainer = Trainer(settings_for(seed, decisions, exploiting=False))

    def adjust_all() -> None:
        networks = [network.weights for network in (trainer.network, trainer.average, *trainer.past)]
        for arrays in (*networks, trainer.optimiser.means, trainer.optimiser.squares):
            for values in arrays.values():
                adjust(values)

    adjust_all()
    trainer.advance()
    adjust_all()
    assert not trainer.done
    checkpoint.save(trainer, folder / "checkpoint.npz")
    trainer.average.save(folder / "weights.npz")
    write_curve(trainer.curve, folder)
