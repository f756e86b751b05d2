"""`usoneko play`"""

import random
from pathlib import Path
from typing import Annotated, Any

import typer

from usoneko.core.errors import OptionError
from usoneko.core.text import Text

command = typer.Typer(
    help="Play against the computer in the terminal.\n\nExample: usoneko play doubt --level 2",
    no_args_is_help=True,
)

_DEFAULT_LEVEL = 2

Level = Annotated[int | None, typer.Option(min=1, max=5, help="The computer's level.", show_default="2")]
Seat = Annotated[int | None, typer.Option(help="Your seat; 0 goes first.", show_default="by lot")]
Seed = Annotated[int | None, typer.Option(help="Repeat the same lot, walls and computer's choices.")]
Resume = Annotated[bool, typer.Option("--resume", help="Carry on the last unfinished match, or --record's.")]
RecordFile = Annotated[Path | None, typer.Option("--record", help="Keep the match in this file.")]
Data = Annotated[Path | None, typer.Option(help="The data folder, where matches are kept otherwise.")]


@command.command()
def doubt(
    level: Level = None,
    edition: Annotated[str, typer.Option(help="cats (10×10) or classic (9×9).")] = "cats",
    pieces: Annotated[str | None, typer.Option(help="Your own set, such as 11223K.")] = None,
    drops: Annotated[bool, typer.Option("--drops", help="Taken pieces may come back.")] = False,
    orthogonal: Annotated[bool, typer.Option("--orthogonal", help="No diagonal moves.")] = False,
    best_of: Annotated[int, typer.Option(help="1 or 3 games.")] = 3,
    seat: Seat = None,
    seed: Seed = None,
    resume: Resume = False,
    record: RecordFile = None,
    data: Data = None,
) -> None:
    """Play Doubt Chess.

    Example: usoneko play doubt --edition classic --best-of 1
    """
    options = {
        "edition": edition,
        "pieces": pieces,
        "drops": drops,
        "orthogonal": orthogonal,
        "best_of": best_of,
    }
    _play("doubt", options, level, seat, seed, resume, record, data)


@command.command()
def mahjong(
    level: Level = None,
    players: Annotated[int, typer.Option(help="2 to 5, you included.")] = 4,
    dragons: Annotated[bool, typer.Option("--dragons", help="Add the three dragons.")] = False,
    rounds: Annotated[int, typer.Option(help="1 (East) or 2 (East and South).")] = 1,
    house_rules: Annotated[str, typer.Option(help="standard, first-steps or a TOML file.")] = "standard",
    seat: Seat = None,
    seed: Seed = None,
    resume: Resume = False,
    record: RecordFile = None,
    data: Data = None,
) -> None:
    """Play Half Mahjong.

    Example: usoneko play mahjong --players 3 --house-rules first-steps
    """
    from usoneko.games.mahjong.rules.house_rules import from_argument

    rules = from_argument(house_rules)
    options = {"players": players, "dragons": dragons, "rounds": rounds, "house_rules": rules}
    _play("mahjong", options, level, seat, seed, resume, record, data)


def _play(
    game: str,
    options: dict[str, Any],
    level: int | None,
    seat: int | None,
    seed: int | None,
    resume: bool,
    path: Path | None,
    data: Path | None,
) -> None:
    from usoneko.cli.terminal import saved
    from usoneko.cli.terminal.sitting import Sitting
    from usoneko.core.options import check_seat
    from usoneko.games import library
    from usoneko.storage.folder import data_folder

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
    Sitting(state, seating, path or saved.new_path(folder, game), seed).run()
