"""`usoneko arena`: measure one player against another."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from usoneko.cli.lab import AsJson, Effort, Fresh, Scheduler, Seed, Workers, say, terminal_runner
from usoneko.core.text import Text

if TYPE_CHECKING:
    from usoneko.lab.arena import ArenaResult

command = typer.Typer(
    no_args_is_help=True,
    help="Measure one bot against another.\n\nExample: usoneko arena doubt 3 2 --games 200 --seed 1",
)

_RULES = "Rules"
_PLAYER = "A level from 1 to 5, a yardstick's name, openspiel-ismcts, or module:factory."

Games = Annotated[
    int, typer.Option(help="How many to play; rounded up so that A has each seat equally often.")
]
EffortB = Annotated[float | None, typer.Option(help="Another effort for B.", show_default=False)]


@command.command()
def doubt(
    a: Annotated[str, typer.Argument(metavar="A", help=_PLAYER)],
    b: Annotated[str, typer.Argument(metavar="B", help="The opponent, named in the same way.")],
    games: Games = 100,
    seed: Seed = 0,
    effort: Effort = 1.0,
    effort_b: EffortB = None,
    as_json: AsJson = False,
    edition: Annotated[str, typer.Option(help="cats or classic.", rich_help_panel=_RULES)] = "cats",
    pieces: Annotated[
        str | None, typer.Option(help="A custom set, such as 1223K.", rich_help_panel=_RULES)
    ] = None,
    drops: Annotated[
        bool, typer.Option("--drops", help="Taken pieces come back.", rich_help_panel=_RULES)
    ] = False,
    orthogonal: Annotated[
        bool, typer.Option("--orthogonal", help="No diagonal moves.", rich_help_panel=_RULES)
    ] = False,
    best_of: Annotated[int, typer.Option(help="1 for single games, or 3.", rich_help_panel=_RULES)] = 1,
    workers: Workers = None,
    scheduler: Scheduler = None,
    fresh: Fresh = False,
) -> None:
    """Doubt Chess: A against B, in pairs of games with the seats swapped.

    Example: usoneko arena doubt 5 random --games 200 --seed 1 --effort 0.1
    """
    from usoneko.lab.arena import arena
    from usoneko.lab.players import Player

    options = {"edition": edition, "drops": drops, "orthogonal": orthogonal, "best_of": best_of}
    if pieces is not None:
        options["pieces"] = pieces
    sides = Player(a, effort), Player(b, effort if effort_b is None else effort_b)
    with terminal_runner(workers, scheduler, fresh) as runner:
        result = arena("doubt", *sides, games=games, seed=seed, options=options, runner=runner)
    _show(result, as_json)


@command.command()
def mahjong(
    a: Annotated[str, typer.Argument(metavar="A", help=_PLAYER)] = "5",
    b: Annotated[str, typer.Argument(metavar="B", help="Who plays all the other seats.")] = "2",
    games: Games = 100,
    seed: Seed = 0,
    effort: Effort = 1.0,
    effort_b: EffortB = None,
    as_json: AsJson = False,
    players: Annotated[int, typer.Option(help="2 to 5.", rich_help_panel=_RULES)] = 4,
    dragons: Annotated[
        bool, typer.Option("--dragons", help="Add the dragons.", rich_help_panel=_RULES)
    ] = False,
    rounds: Annotated[int, typer.Option(help="1 or 2.", rich_help_panel=_RULES)] = 1,
    house_rules: Annotated[
        str | None, typer.Option(help="first-steps, or a file.", rich_help_panel=_RULES)
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    fresh: Fresh = False,
) -> None:
    """Half Mahjong: A against a table of B, on repeated walls with A in each seat in turn.

    Example: usoneko arena mahjong 5 2 --games 400 --seed 1 --effort 0.1
    """
    from usoneko.games.mahjong.rules.house_rules import from_argument
    from usoneko.lab.arena import arena
    from usoneko.lab.players import Player

    options: dict[str, object] = {"players": players, "dragons": dragons, "rounds": rounds}
    if house_rules is not None:
        options["house_rules"] = from_argument(house_rules).to_data()
    sides = Player(a, effort), Player(b, effort if effort_b is None else effort_b)
    with terminal_runner(workers, scheduler, fresh) as runner:
        result = arena("mahjong", *sides, games=games, seed=seed, options=options, runner=runner)
    _show(result, as_json)


def _show(result: "ArenaResult", as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_data(), indent=2))
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table

    from usoneko.lab.labels import ARENA

    table = Table("", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    console = Console(markup=False, highlight=False, emoji=False)
    for side, player in zip("AB", result.players, strict=True):
        console.print(f"{side}: {say(player.label)}", soft_wrap=True)
        table.add_column(side, justify="right", no_wrap=True)
        table.add_column("", style="dim", no_wrap=True)
    for name, measure in ARENA[result.game].items():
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
