"""`usoneko train`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from usoneko.core.errors import OptionError
from usoneko.core.text import Text, printable, terminal_language

_ROUNDS_SHOWN = 10


def train(
    folder: Annotated[Path, typer.Argument(help="Where the weights, checkpoint and learning curve go.")],
    decisions: Annotated[int, typer.Option(min=1, help="How many decisions to learn from.")] = 60_000_000,
    seed: Annotated[int, typer.Option(min=0, help="The same seed trains the same network.")] = 1,
    exploit: Annotated[
        str | None,
        typer.Option(metavar="WEIGHTS", help='Train a best response to a weights file, or to "shipped".'),
    ] = None,
    harden: Annotated[
        str | None,
        typer.Option(metavar="WEIGHTS", help='Make a weights file, or "shipped", harder to exploit.'),
    ] = None,
) -> None:
    """Train the Doubt Chess network on one core. Run the same command again to resume.

    Example: usoneko train runs/first --decisions 1000000 --seed 1
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The matrices are too small to share out.
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from usoneko.core.jit import is_compiled
    from usoneko.games.doubt.engine.network.model import SHIPPED, Network
    from usoneko.games.doubt.training.curve import win_rate
    from usoneko.games.doubt.training.hardening import Hardening, hardening_settings
    from usoneko.games.doubt.training.rollouts import Opponent
    from usoneko.games.doubt.training.run import run
    from usoneko.games.doubt.training.trainer import Trainer, settings_for

    language, console = terminal_language(), Console(stderr=True, markup=False, highlight=False)
    if exploit is not None and harden is not None:
        raise OptionError("bad_option", Text("give --exploit or --harden, not both"))
    named = harden if exploit is None else exploit
    start = None if named is None else Network.load(SHIPPED if named == "shipped" else Path(named))
    settings = settings_for(seed, decisions, exploiting=exploit is not None)
    trainer = Hardening(hardening_settings(settings), start) if start and harden else Trainer(settings, start)
    if not is_compiled(SHIPPED.parents[1]):
        console.print(Text("Compiling the Doubt Chess kernel; this happens once.").render(language))

    watched = Opponent.PERTURBED if harden else Opponent.FROZEN if start else Opponent.STYLES

    def standing() -> str:
        rate = win_rate(trainer.curve[-_ROUNDS_SHOWN:], watched)
        return "" if rate is None else Text("winning {percent}%", percent=round(100 * rate)).render(language)

    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console) as progress:
        task = progress.add_task("", total=decisions)
        run(
            trainer,
            folder,
            lambda _: progress.update(
                task, completed=min(trainer.decisions, decisions), description=standing()
            ),
        )
    done = Text(
        "The network is in {weights}, and its learning curve in {curve}.",
        weights=printable(str(folder / "weights.npz")),
        curve=printable(str(folder / "curve.svg")),
    )
    print(done.render(language))
