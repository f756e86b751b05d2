"""`usoneko puzzles`: plays games between the levels, and keeps the positions that make a puzzle."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from usoneko.games.doubt.puzzles.finding import Puzzle

# Players who doubt a lot show many faces, which the rarer themes need. So do the smaller sets.
_PAIRINGS = ((2, 2), (2, 3), (1, 2), ("first", 2), ("first", "first"), (2, "always-doubt"), (3, "first"))
_SETS: tuple[dict[str, str], ...] = (
    {},
    {"edition": "classic"},
    {},
    {"pieces": "112233K"},
    {"pieces": "12233K"},
)
_LONGEST = 110  # moves; a longer game is slow to replay
_MOST_GAMES = 1_000_000  # for one seed, so that two seeds share no game


def mine(each: int, games: int, seed: int) -> Iterator["Puzzle"]:
    """At most one puzzle of a theme from a game, so that no two are alike."""
    from usoneko.games.doubt.bots import levels
    from usoneko.games.doubt.puzzles.finding import Theme, puzzle_at
    from usoneko.games.doubt.rules.match import Match
    from usoneko.games.doubt.rules.options import read_options

    found = Counter[str]()
    for number in range(seed * _MOST_GAMES, seed * _MOST_GAMES + games):
        wanted = frozenset(theme for theme in Theme if found[theme] < each)
        if not wanted:
            return
        bots = [
            levels.level(who, 2 * number + seat, 0)
            if isinstance(who, int)
            else levels.YARDSTICKS[str(who)](2 * number + seat, 0)
            for seat, who in enumerate(_PAIRINGS[number % len(_PAIRINGS)])
        ]
        match = Match.begin(read_options({**_SETS[number % len(_SETS)], "best_of": 1}))
        while match.to_act and match.position.moves < _LONGEST:
            if puzzle := puzzle_at(match, wanted):
                found[puzzle["theme"]] += 1
                wanted -= {Theme(puzzle["theme"])}
                yield puzzle
            seat = match.to_act[0]
            match = match.apply(seat, bots[seat].act(match.view(seat)))


def puzzles(
    file: Annotated[Path, typer.Argument(help="The file to write, a puzzle a line. It must not exist yet.")],
    each: Annotated[int, typer.Option(min=1, help="How many of each theme to look for.")] = 180,
    games: Annotated[int, typer.Option(min=1, max=_MOST_GAMES, help="The most games to play.")] = 3000,
    seed: Annotated[int, typer.Option(min=0, help="The same seed finds the same puzzles.")] = 0,
) -> None:
    """Mine Doubt Chess puzzles from games between the computer's levels.

    Example: usoneko puzzles mined.jsonl --each 10
    """
    found = Counter[str]()
    with file.open("x", encoding="utf-8", newline="\n") as out:
        for puzzle in mine(each, games, seed):
            print(json.dumps(puzzle, separators=(",", ":")), file=out, flush=True)
            found[puzzle["theme"]] += 1
    for theme, number in found.most_common():
        print(f"{theme:<12}{number:>6}")
