"""`usoneko replay`"""

import json
from pathlib import Path
from typing import Annotated

import typer


def command(
    file: Annotated[Path, typer.Argument(help="A record of any game.")],
    seat: Annotated[
        int | None, typer.Option(help="Show only what this seat saw.", show_default="all")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the last view as JSON.")] = False,
) -> None:
    """Check a record and go through it move by move.

    Example: usoneko replay match.txt --seat 0
    """
    from usoneko.cli.terminal.replay import show_replay
    from usoneko.cli.terminal.saved import open_record
    from usoneko.core.views import to_data, whole_view

    record = open_record(file)
    state = record.state
    view = state.view(seat)
    if not as_json:
        show_replay(record, seat)
    elif seat is None:
        print(json.dumps({**to_data(whole_view(state.revealed(), view.events)), "steps": [*state.steps]}))
    else:
        print(view.to_json())
