"""`usoneko train`"""

import importlib.util
from pathlib import Path
from typing import Annotated

import typer

from usoneko.core.errors import OptionError
from usoneko.core.text import Text, printable, terminal_language

_ROUNDS_SHOWN = 10


def train(
    folder: Annotated[Path, typer.Argument(help="Where the weights, checkpoint and learning curve go.")],
    decisions: Annotated[int, typer.Option(min=1, help="How many decisions to learn from.")] = 60_000_000,
    seed: Annotated[int, typer.Option(min=0, help="The same seed repeats an unbroken run.")] = 1,
    exploit: Annotated[
        str | None,
        typer.Option(metavar="WEIGHTS", help='Train a best response to a weights file, or to "shipped".'),
    ] = None,
    harden: Annotated[
        str | None,
        typer.Option(metavar="WEIGHTS", help='Go on from a weights file, or from "shipped".'),
    ] = None,
    against: Annotated[
        list[Path] | None,
        typer.Option(metavar="WEIGHTS", help="With --harden, also play this best response. May be repeated."),
    ] = None,
    league: Annotated[
        bool, typer.Option("--league", help="With --harden, keep training new best responses to play.")
    ] = False,
) -> None:
    """Train the Doubt Chess network on a GPU, or else on the CPU. Run the same command again to resume.

    Example: usoneko train runs/first --decisions 1000000 --seed 1
    """
    if importlib.util.find_spec("torch") is None:
        text = Text(
            "{module} is not installed; install Usoneko with its “{extra}” extra",
            module="torch",
            extra="train",
        )
        raise OptionError("missing_extra", text)
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from usoneko.core.jit import is_compiled
    from usoneko.games.doubt.engine.network.model import SHIPPED, Network
    from usoneko.games.doubt.training.curve import FROZEN, QUIRKY, win_rate
    from usoneko.games.doubt.training.run import run, start_named
    from usoneko.games.doubt.training.trainer import Trainer, settings_for

    language, console = terminal_language(), Console(stderr=True, markup=False, highlight=False)
    if exploit is not None and harden is not None:
        raise OptionError("bad_option", Text("give --exploit or --harden, not both"))
    if (against or league) and harden is None:
        raise OptionError(
            "bad_option", Text("{flag} needs --harden", flag="--league" if league else "--against")
        )
    rivals = [Network.load(path) for path in against or ()]
    named = harden if exploit is None else exploit
    start = None if named is None else start_named(named, folder)
    exploits = exploit is not None
    plays_frozen = exploits or league or bool(rivals)
    if not is_compiled(SHIPPED.parents[1]):
        console.print(Text("Compiling the Doubt Chess kernel; this happens once.").render(language))

    def report(trainer: Trainer) -> None:
        responding = league and not trainer.settings.league
        if not responding:
            if trainer.decisions and not progress.tasks[task].started:
                resumed = Text("This folder's run is at {decisions} decisions.", decisions=trainer.decisions)
                console.print(resumed.render(language))
            progress.start_task(task)
            progress.update(task, completed=min(trainer.decisions, decisions))
        rate = win_rate(trainer.curve[-_ROUNDS_SHOWN:], FROZEN if plays_frozen else QUIRKY)
        if rate is not None:
            progress.update(
                task, description=_standing(round(100 * rate), responding, plays_frozen).render(language)
            )

    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console) as progress:
        task = progress.add_task("", total=decisions, start=False)
        settings = settings_for(seed, decisions, exploits, len(rivals), league)
        run(folder, settings, start, exploits, report, rivals)
    done = Text(
        "The network is in {weights}, and its learning curve in {curve}.",
        weights=printable(str(folder / "weights.npz")),
        curve=printable(str(folder / "curve.svg")),
    )
    print(done.render(language))


def _standing(percent: int, responding: bool, plays_frozen: bool) -> Text:
    if responding:
        return Text("a new best response wins {percent}%", percent=percent)
    if plays_frozen:
        return Text("wins {percent}% against frozen networks", percent=percent)
    return Text("wins {percent}% against quirky copies", percent=percent)
