"""`usoneko balance`: what each option does to a game, as played by bots."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from usoneko.cli.lab import AsJson, Effort, Fresh, Scheduler, Seed, Workers, say, terminal_runner
from usoneko.core.text import Text, printable, terminal_language

if TYPE_CHECKING:
    from usoneko.lab.balance.study import Study

command = typer.Typer(
    no_args_is_help=True,
    help="Study how the options change a game.\n\nExample: usoneko balance doubt --games 100 -o doubt.html",
)

_RULES = "Rules (what is not given is varied)"

Output = Annotated[Path, typer.Option("--output", "-o", dir_okay=False, help="The HTML report to write.")]
Games = Annotated[int, typer.Option(help="Matches for each variant.")]
Who = Annotated[
    str, typer.Option(help="Who plays every seat: a level, a yardstick's name or module:factory.")
]


@command.command()
def doubt(
    output: Output = Path("balance-doubt.html"),
    games: Games = 200,
    seed: Seed = 0,
    player: Who = "5",
    effort: Effort = 0.0,
    as_json: AsJson = False,
    edition: Annotated[
        list[str] | None, typer.Option(help="cats or classic. May be repeated.", rich_help_panel=_RULES)
    ] = None,
    pieces: Annotated[
        list[str] | None,
        typer.Option(help="A custom set, such as 1223K. May be repeated.", rich_help_panel=_RULES),
    ] = None,
    drops: Annotated[
        bool | None, typer.Option(help="Taken pieces come back.", rich_help_panel=_RULES)
    ] = None,
    orthogonal: Annotated[
        bool | None, typer.Option(help="No diagonal moves.", rich_help_panel=_RULES)
    ] = None,
    best_of: Annotated[
        int | None, typer.Option(help="1 for single games, or 3.", rich_help_panel=_RULES)
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    fresh: Fresh = False,
) -> None:
    """Doubt Chess: the first move, length, endings, lies, blind doubts and stalling.

    Example: usoneko balance doubt --edition cats --pieces 11223K --games 100 -o doubt.html
    """
    from usoneko.games.doubt.research.balance import study, variants
    from usoneko.lab.players import Player

    chosen = variants(edition or (), pieces or (), drops, orthogonal, best_of)
    _check_writable(output)
    with terminal_runner(workers, scheduler, fresh) as runner:
        result = study(chosen, Player(player, effort), games, seed, runner)
    _publish(result, output, as_json)


@command.command()
def mahjong(
    output: Output = Path("balance-mahjong.html"),
    games: Games = 200,
    seed: Seed = 0,
    player: Who = "5",
    effort: Effort = 0.0,
    as_json: AsJson = False,
    players: Annotated[
        list[int] | None, typer.Option(help="2 to 5. May be repeated.", rich_help_panel=_RULES)
    ] = None,
    dragons: Annotated[bool | None, typer.Option(help="Add the dragons.", rich_help_panel=_RULES)] = None,
    rounds: Annotated[int | None, typer.Option(help="1 or 2.", rich_help_panel=_RULES)] = None,
    house_rules: Annotated[
        list[str] | None,
        typer.Option(
            help="first-steps or a file, to compare with the standard rules. May be repeated.",
            rich_help_panel=_RULES,
        ),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    fresh: Fresh = False,
) -> None:
    """Half Mahjong: discards a hand, draws, seat advantage, and how often each yaku appears.

    Example: usoneko balance mahjong --players 4 --house-rules first-steps --games 100 -o mahjong.html
    """
    from usoneko.games.mahjong.research.balance import study, variants
    from usoneko.lab.players import Player

    chosen = variants(players or (), dragons, rounds, house_rules or ())
    _check_writable(output)
    with terminal_runner(workers, scheduler, fresh) as runner:
        result = study(chosen, Player(player, effort), games, seed, runner)
    _publish(result, output, as_json)


def _check_writable(output: Path) -> None:
    """Finds out before a long run that the report cannot be written, and leaves an older one as it is."""
    existed = output.exists()
    output.open("a").close()
    if not existed:
        output.unlink()


def _publish(study: "Study", output: Path, as_json: bool) -> None:
    from usoneko.lab.balance.report import html

    output.write_text(html(study, terminal_language()), encoding="utf-8")
    if as_json:
        print(json.dumps(study.to_data(), indent=2))
        return
    for finding in study.findings:
        print(say(finding))
    print(
        say(Text("These findings describe bots. The full report is in {path}", path=printable(str(output))))
    )
