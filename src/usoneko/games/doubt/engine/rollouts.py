"""The search's inner loops. `worth` goes by rollout and round, and is NaN until known."""

import numpy as np

from usoneko.core.jit import jit
from usoneko.games.doubt.engine.behaviour import play
from usoneko.games.doubt.engine.deals import Doubles
from usoneko.games.doubt.engine.layout import DOUBT_ACTION, NOBODY, Flags, Floats, Games, Ints
from usoneko.games.doubt.engine.network.features import ACTION


@jit
def branch(worlds: Games, actions: Ints) -> Games:
    games = np.empty(len(actions) * len(worlds), worlds.dtype)
    for index in range(len(games)):
        games[index] = worlds[index % len(worlds)]
        play(games[index], actions[index // len(worlds)])
    return games


@jit
def still_going(games: Games, going: Flags, worth: Doubles, side: int) -> Ints:
    """Score the rollouts that have just ended in a win or loss, and list those that go on."""
    active, count = np.empty(len(games), np.int32), 0
    for index in range(len(games)):
        game = games[index]
        if going[index] and game.winner != NOBODY:
            going[index] = False
            for later in range(worth.shape[1]):
                if np.isnan(worth[index, later]):
                    worth[index, later] = 1 if game.winner == side else -1
        if going[index]:
            active[count] = index
            count += 1
    return active[:count]


@jit
def note_values(
    games: Games, which: Ints, values: Floats, going: Flags, worth: Doubles, side: int, horizon: int
) -> None:
    """Only our own seat's values count, as the other seat's do not know our faces."""
    rounds = worth.shape[1]
    for position, index in enumerate(which):
        game = games[index]
        done = rounds - 1 - (horizon - game.moves + 1) // 2
        if game.turn == side and done >= 0:
            for earlier in range(min(done + 1, rounds)):
                if np.isnan(worth[index, earlier]):
                    worth[index, earlier] = values[position]
            going[index] = game.moves < horizon


@jit
def play_on(
    games: Games,
    which: Ints,
    going: Flags,
    links: Ints,
    starts: Ints,
    weights: Floats,
    draws: Doubles,
    side: int,
    odds: float,
    always: float,
) -> None:
    for position, index in enumerate(which):
        if not going[index]:
            continue
        row, stop, left = starts[position], starts[position + 1], draws[index % len(draws)]
        if games[index]["turn"] != side and links[row, ACTION] == DOUBT_ACTION:
            doubt = np.float64(weights[row])
            read = always + (1 - always) * doubt * odds / (doubt * odds + 1 - doubt)
            left = 0.0 if left < read else doubt + (left - read) / (1 - read) * (1 - doubt)
        while row + 1 < stop and left >= weights[row]:
            left -= weights[row]
            row += 1
        play(games[index], links[row, ACTION])
