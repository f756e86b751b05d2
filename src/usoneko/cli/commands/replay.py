"""`usoneko replay`"""

import json
from pathlib import Path
from typing import Annotated

import typer


def command(
    file: Annotated[Path, typer.Argument(help="A record of either game.")],
    seat: Annotated[
        int | None, typer.Option(help="Show only what this seat saw.", show_default="all")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the last view as JSON.")] = False,
) -> None:
    """Check a record and go through it move by move.

    Example: usoneko replay match.txt --seat 0
    """
    from usoneko.cli.terminal.retelling import retell
    from usoneko.cli.terminal.saved import open_record

    record = open_record(file)
    state = record.state
    view = state.view(seat)
    if not as_json:
        retell(record, seat)
    elif seat is None:
        print(json.dumps({**state.revealed(), "events": [*view.events], "steps": [*state.steps]}))
    else:
        print(view.to_json())
