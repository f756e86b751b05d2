"""Rebuilds the kernel's game, conduct and habits from the events that one seat was shown."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from usoneko.core.jit import jit
from usoneko.core.text import Json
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
from usoneko.games.doubt.rules.view import View

_SQUARES = {square_name(square): square for square in range(CELLS)}
_FACES = {None: NOBODY} | {face: index for index, face in enumerate(FACES)}


class Recalled(NamedTuple):
    """The present game. The opponent's hidden faces and hand are stand-ins that mean nothing."""

    games: Games  # just the one
    events: Sequence[Json]  # of this game alone


def recall(view: View) -> Recalled:
    """For a seat that is to act, after the set-up."""
    games = new_games(1)
    events: list[Json] = []
    for event in view.events:
        events.append(event)
        if event["type"] == "end":
            _replay_game(games, view, events, event["faces"])
            events = []
    _replay_game(games, view, events, {})
    return Recalled(games, events)


def _replay_game(games: Games, view: View, events: list[Json], turned_up: dict[str, str]) -> None:
    options, first = view.options, events[0]["first"]
    rows, script = [options.pieces] * 2, []
    for event in events:
        match event["type"]:
            case "move":
                origin, target, victim = _SQUARES[event["from"]], _SQUARES[event["to"]], event["captured"]
                taken = _FACES[victim and victim["face"]]
                script.append((origin << 8 | target, origin, _FACES[event["face"]], target, taken))
            case "doubt":
                script.append((DOUBT_ACTION, _SQUARES[event["square"]], _FACES[event["face"]], 0, NOBODY))
            case "remove":
                square = _SQUARES[event["square"]]
                script.append((REMOVE << 16 | square, square, _FACES[event["face"]], 0, NOBODY))
            case "drop":
                face = _FACES[event["face"] or turned_up.get(str(event["id"]), "1")]
                script.append((DROP << 16 | face << 8 | _SQUARES[event["to"]], 0, NOBODY, 0, NOBODY))
            case "setup":
                side = int(event["seat"] != first)
                ids = range(side * options.size, (side + 1) * options.size)
                later = turned_up and "".join(turned_up[str(piece)] for piece in ids)
                rows[side] = event["faces"] or later or options.pieces
    steps = np.array(script, np.int32).reshape(-1, 5)
    one, other = map(faces_named, rows)
    _replay(games, one, other, options.drops, options.orthogonal, steps, bool(turned_up))
    if events[-1]["type"] == "end":
        games["habits"][0] = games["habits"][0, ::-1].copy()  # The other seat moves first next.


@jit
def _replay(
    games: Games, first: Bytes, second: Bytes, drops: bool, orthogonal: bool, steps: Ints, over: bool
) -> None:
    """Each step is an action, then two squares, each with the face shown there or NOBODY."""
    game = games[0]
    start(game, first, second, drops, orthogonal)
    for step in range(len(steps)):
        for column in (1, 3):
            if steps[step, column + 1] != NOBODY:
                game.face[game.board[steps[step, column]]] = steps[step, column + 1]
        play(game, steps[step, 0])
        game.winner = NOBODY  # A stand-in face may seem to have no move where the real one had.
    if over:
        note_game_over(game)
