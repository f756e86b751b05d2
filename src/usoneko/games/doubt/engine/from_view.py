"""Rebuilds the kernel's game, behaviour and habits from the events that one seat was shown."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from usoneko.core.jit import jit
from usoneko.core.views import Event
from usoneko.games.doubt.engine.behaviour import note_game_over, play
from usoneko.games.doubt.engine.kernel import start
from usoneko.games.doubt.engine.layout import (
    CELLS,
    DOUBT_ACTION,
    DROP,
    FACES,
    NOBODY,
    REMOVE,
    Bytes,
    Games,
    Ints,
    faces_named,
    new_games,
    square_name,
)
from usoneko.games.doubt.rules.events import (
    Doubted,
    Dropped,
    Ended,
    Moved,
    Removed,
    SetUp,
    by_game,
    first_seat,
)
from usoneko.games.doubt.rules.options import Options
from usoneko.games.doubt.rules.view import View

_SQUARES = {square_name(square): square for square in range(CELLS)}
_FACES = {None: NOBODY} | {face: index for index, face in enumerate(FACES)}


class Rebuilt(NamedTuple):
    """The present game. The opponent's hidden faces and hand are stand-ins that mean nothing."""

    games: Games  # just the one
    events: Sequence[Event]  # of this game alone


def rebuild(view: View) -> Rebuilt:
    """For a seat that is to act, after the set-up."""
    games = new_games(1)
    *earlier, present = by_game(view.events)
    for events in earlier:
        _replay_game(games, view.options, events)
        games["habits"][0] = games["habits"][0, ::-1].copy()  # The other seat moves first next.
    _replay_game(games, view.options, present)
    return Rebuilt(games, present)


def positions(options: Options, events: Sequence[Event]) -> Games:
    """A finished game, with its true faces: at the start, after each action, and with all turned up."""
    games = new_games(2 + sum(isinstance(event, Moved | Dropped | Doubted | Removed) for event in events))
    _replay_game(games, options, events)
    return np.roll(games, -1)


def _replay_game(games: Games, options: Options, events: Sequence[Event]) -> None:
    ended = events[-1] if isinstance(events[-1], Ended) else None
    turned_up: Mapping[int, str] = ended.faces if ended else {}
    rows, script = [options.pieces] * 2, []
    for event in events:
        match event:
            case Moved(captured=captured):
                origin, target = _SQUARES[event.origin], _SQUARES[event.target]
                taken = _FACES[captured.face] if captured else NOBODY
                script.append((origin << 8 | target, origin, _FACES[event.face], target, taken))
            case Doubted():
                script.append((DOUBT_ACTION, _SQUARES[event.square], _FACES[event.face], 0, NOBODY))
            case Removed():
                square = _SQUARES[event.square]
                script.append((REMOVE << 16 | square, square, _FACES[event.face], 0, NOBODY))
            case Dropped():
                face = _FACES[event.face or turned_up.get(event.id, "1")]
                script.append((DROP << 16 | face << 8 | _SQUARES[event.target], 0, NOBODY, 0, NOBODY))
            case SetUp():
                side = int(event.seat != first_seat(events))
                ids = range(side * options.size, (side + 1) * options.size)
                later = "".join(turned_up.get(piece, "") for piece in ids)
                rows[side] = event.faces or later or options.pieces
    steps = np.array(script, np.int32).reshape(-1, 5)
    one, other = map(faces_named, rows)
    _replay(games, one, other, options.drops, options.orthogonal, steps, bool(turned_up))


@jit
def _replay(
    games: Games, first: Bytes, second: Bytes, drops: bool, orthogonal: bool, steps: Ints, over: bool
) -> None:
    """Each step is an action, then two squares, each with the face shown there or NOBODY.

    It is played in the first game. If there are more, they get a copy of each position.
    """
    game = games[0]
    start(game, first, second, drops, orthogonal)
    for step in range(len(steps)):
        if len(games) > 1:
            games[step + 1] = game
        for column in (1, 3):
            if steps[step, column + 1] != NOBODY:
                game.face[game.board[steps[step, column]]] = steps[step, column + 1]
        play(game, steps[step, 0])
        game.winner = NOBODY  # A stand-in face may seem to have no move where the real one had.
    games[-1] = game
    if over:
        note_game_over(game)
