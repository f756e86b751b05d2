"""What `arena` and `balance` share: their flags, and a runner that reports to the terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer

from usoneko.core.text import Text, terminal_language

if TYPE_CHECKING:
    from usoneko.lab.runner import Runner

_RUN = "Running"

Seed = Annotated[int, typer.Option(help="The same seed gives the same results, on any number of cores.")]
Effort = Annotated[float, typer.Option(help="Scales each player's search budget.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Local processes.", show_default="all cores", rich_help_panel=_RUN)
]
Scheduler = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS", help="Play on this Dask cluster, not on local cores.", rich_help_panel=_RUN
    ),
]
Fresh = Annotated[
    bool,
    typer.Option("--fresh", help="Start over instead of resuming an interrupted run.", rich_help_panel=_RUN),
]


def say(text: Text) -> str:
    return text.render(terminal_language())


@contextmanager
def terminal_runner(workers: int | None, scheduler: str | None, fresh: bool) -> Iterator["Runner"]:
    """All but the result goes to standard error, so that the result can be piped."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

    from usoneko.lab.runner import Runner

    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    tenths = 0

    def progress(done: int, total: int) -> None:
        nonlocal tenths
        if not bar.task_ids:
            bar.add_task("", total=total, completed=done)
        bar.update(bar.task_ids[0], completed=done)
        if bar.disable and done * 10 // total > tenths:  # a log gets ten lines instead of a bar
            tenths = done * 10 // total
            console.print(f"{done}/{total}")

    try:
        with redirect_stdout(sys.stderr), bar:
            yield Runner(workers, scheduler, fresh, progress, lambda text: console.print(say(text)))
    except KeyboardInterrupt:
        console.print(say(Text("Stopped. Run the same command again to carry on.")))
        raise typer.Exit(130) from None
