"""`usoneko print`"""

from pathlib import Path
from typing import Annotated

import typer

from usoneko.core.text import Text, printable, terminal_language

command = typer.Typer(
    help="Make a PDF to print, cut out and play.\n\nExample: usoneko print mahjong -o cards.pdf",
    no_args_is_help=True,
)

Output = Annotated[Path, typer.Option("--output", "-o", help="The PDF to write.")]
Paper = Annotated[str, typer.Option(help="a4 or letter.")]
Language = Annotated[str | None, typer.Option("--lang", help="en or ja.", show_default="the terminal's")]


@command.command()
def doubt(
    output: Output,
    paper: Paper = "a4",
    language: Language = None,
    pieces: Annotated[str | None, typer.Option(help="Any set of 5 to 12.", show_default="11222333K")] = None,
) -> None:
    """The Doubt Chess board, standing pieces and rules.

    Example: usoneko print doubt -o doubt.pdf --paper letter
    """
    from usoneko.games.doubt.printing.pdf import make as doubt_set

    _write(output, doubt_set(paper, language or terminal_language(), pieces))


@command.command()
def mahjong(
    output: Output,
    paper: Paper = "a4",
    language: Language = None,
    players: Annotated[int, typer.Option(help="2 to 5: sets the cribs, chips and payments.")] = 4,
    house_rules: Annotated[str, typer.Option(help="standard, first-steps or a TOML file.")] = "standard",
    backs: Annotated[bool, typer.Option("--backs", help="Add card backs, for two-sided printing.")] = False,
) -> None:
    """The Half Mahjong cards, chips, cribs, rules and teaching script.

    Example: usoneko print mahjong -o cards.pdf --lang ja --backs
    """
    from usoneko.games.mahjong.printing.pdf import make as mahjong_set
    from usoneko.games.mahjong.rules.house_rules import from_argument

    _write(
        output,
        mahjong_set(paper, language or terminal_language(), players, from_argument(house_rules), backs),
    )


def _write(path: Path, pdf: bytes) -> None:
    path.write_bytes(pdf)
    print(
        Text("Wrote {path}. Print it at actual size.", path=printable(str(path))).render(terminal_language())
    )
