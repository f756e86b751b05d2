"""`usoneko print`"""

from pathlib import Path
from typing import Annotated

import typer

from usoneko.cli.game_flags import for_each_game
from usoneko.core.errors import OptionError
from usoneko.core.text import Json, Text, printable, terminal_language
from usoneko.games.library import printable_set

Output = Annotated[Path, typer.Option("--output", "-o", help="The PDF to write.")]
Paper = Annotated[str, typer.Option(help="a4 or letter.")]
Language = Annotated[str | None, typer.Option("--lang", help="en or ja.", show_default="the terminal's")]


def group() -> typer.Typer:
    return for_each_game("printing", _print, "Make a PDF to print, cut out and play.")


def _print(
    game: str, options: Json, *, output: Output, paper: Paper = "a4", language: Language = None
) -> None:
    if output.is_file() and output.stat().st_size:
        with output.open("rb") as file:
            if file.read(5) != b"%PDF-":
                text = Text(
                    "{path} exists and is not a PDF; choose another name", path=printable(str(output))
                )
                raise OptionError("bad_option", text)
    output.write_bytes(printable_set(game, paper, language or terminal_language(), options))
    done = Text("Wrote {path}. Print it at actual size.", path=printable(str(output)))
    print(done.render(terminal_language()))
