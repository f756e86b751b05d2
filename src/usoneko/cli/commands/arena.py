"""`usoneko arena`: measure one player against another."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from usoneko.cli.game_flags import for_each_game
from usoneko.cli.lab import AsJson, Effort, Fresh, Scheduler, Seed, Workers, say, terminal_runner
from usoneko.core.text import Json, Text

if TYPE_CHECKING:
    from usoneko.lab.arena import ArenaResult

_PLAYER = "A level from 1 to 5, a yardstick's name, openspiel-ismcts, a weights file, or module:factory."

Games = Annotated[
    int, typer.Option(help="How many to play; rounded up so that A has each seat equally often.")
]
EffortB = Annotated[float | None, typer.Option(help="Another effort for B.", show_default=False)]


def group() -> typer.Typer:
    return for_each_game("arena", _arena, "Measure one bot against another.")


def _arena(
    game: str,
    options: Json,
    *,
    a: Annotated[str, typer.Argument(metavar="A", help=_PLAYER)],
    b: Annotated[str, typer.Argument(metavar="B", help="Who plays every other seat.")],
    games: Games = 100,
    seed: Seed = 0,
    effort: Effort = 1.0,
    effort_b: EffortB = None,
    as_json: AsJson = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    fresh: Fresh = False,
) -> None:
    from usoneko.lab.arena import arena
    from usoneko.lab.players import Player

    sides = Player(a, effort), Player(b, effort if effort_b is None else effort_b)
    with terminal_runner(workers, scheduler, fresh) as runner:
        result = arena(game, *sides, games=games, seed=seed, options=options, runner=runner)
    _show(result, as_json)


def _show(result: "ArenaResult", as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_data(), indent=2))
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table

    from usoneko.lab.arena import scoring_of

    table = Table("", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    console = Console(markup=False, highlight=False, emoji=False)
    for side, player in zip("AB", result.players, strict=True):
        console.print(f"{side}: {say(player.label)}", soft_wrap=True)
        table.add_column(side, justify="right", no_wrap=True)
        table.add_column("", style="dim", no_wrap=True)
    for name, figure in scoring_of(result.game).FIGURES.items():
        measure = figure.measure
        estimates = (figures[name] for figures in result.figures)
        cells = (cell for each in estimates for cell in (measure.value(each.value), measure.interval(each)))
        table.add_row(say(measure.label), *cells)
    summary = Text(
        "A won {wins} of {games} (seed {seed}). In brackets: 95% intervals.",
        wins=result.wins[0],
        games=result.games,
        seed=result.seed,
    )
    console.print(table)
    console.print(f"\n{say(summary)}")
