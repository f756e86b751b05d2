"""`usoneko play`"""

import random
from pathlib import Path
from typing import Annotated

import typer

from usoneko.cli.game_flags import for_each_game
from usoneko.core.errors import OptionError
from usoneko.core.text import Json, Text

_DEFAULT_LEVEL = 2

Level = Annotated[int | None, typer.Option(min=1, max=5, help="The computer's level.", show_default="2")]
Seat = Annotated[int | None, typer.Option(help="Your seat; 0 goes first.", show_default="by lot")]
Seed = Annotated[int | None, typer.Option(help="Repeat the same lot, walls and computer's choices.")]
Resume = Annotated[bool, typer.Option("--resume", help="Carry on the last unfinished match, or --record's.")]
RecordFile = Annotated[Path | None, typer.Option("--record", help="Keep the match in this file.")]
Data = Annotated[Path | None, typer.Option(help="The data folder, where matches are kept otherwise.")]


def group() -> typer.Typer:
    return for_each_game("play", _play, "Play against the computer in the terminal.")


def _play(
    game: str,
    options: Json,
    *,
    level: Level = None,
    seat: Seat = None,
    seed: Seed = None,
    resume: Resume = False,
    path: RecordFile = None,
    data: Data = None,
) -> None:
    from usoneko.cli.terminal import saved
    from usoneko.cli.terminal.play import TerminalMatch
    from usoneko.core.options import check_seat
    from usoneko.games import library, registry
    from usoneko.storage.folder import data_folder

    registry.part(game, "terminal")  # refuses before any file is made
    folder = data_folder(data) / "terminal"
    if resume:
        named, path = path is not None, path or saved.latest_unfinished(folder, game)
        record = saved.open_record(path)
        state, seating = record.state, saved.seating_of(record)
        if state.game != game:
            raise OptionError("wrong_game", Text("{path} is a match of {game}", path=path, game=state.game))
        if seating is None or (named and not saved.is_own(path, record)):
            path = None  # play on in a copy, so that the file's names and comments are kept
        seating = seating or saved.Seating(state.to_act[0] if state.to_act else 0, _DEFAULT_LEVEL)
    elif path and path.exists():
        raise OptionError("file_exists", Text("{path} exists: add --resume, or name another file", path=path))
    else:
        state = library.start(game, seed=seed, **options)
        seating = saved.Seating(random.Random(seed).randrange(len(state.scores)), _DEFAULT_LEVEL)
    seating = saved.Seating(seating.seat if seat is None else seat, level or seating.level)
    check_seat(seating.seat, len(state.scores))
    TerminalMatch(state, seating, path or saved.new_path(folder, game), seed).run()
