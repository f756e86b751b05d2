"""Starts the games of many matches at once between a learner and an opponent, as earlier ones end."""

import numpy as np

from usoneko.core.jit import jit
from usoneko.games.doubt.engine.behaviour import note_game_over
from usoneko.games.doubt.engine.kernel import start
from usoneko.games.doubt.engine.layout import HABITS, KING, MAX_SIZE, MOVE_LIMIT, NOBODY, Floats, Game, Games
from usoneko.games.doubt.engine.network.setups import TABLE_SHAPE, arrange, variant
from usoneko.games.doubt.engine.rng import below, uniform
from usoneko.games.doubt.training.styles import draw_style

CUSTOM = 0
"""In place of a board size: any size that fits, with any pieces."""
_ALL_GAME, _USUAL_DISGUISE = 0.25, 14  # the share of disguises never dropped; the others' mean, in moves

MATCH = np.dtype(
    [
        ("size", np.int32),
        ("largest", np.int32),
        ("drops", np.bool_),
        ("orthogonal", np.bool_),
        ("longest", np.int32),  # the most games that a match may have
        ("games_left", np.int32),
        ("learner", np.int32),  # its side in this game
        ("disguise", np.int32),  # for how many moves of this game a disguised opponent keeps to its style
        ("count", np.int32),
        ("pieces", np.int8, (MAX_SIZE,)),
        ("log_ratio", np.float32),  # of the learner's set-up, as `arrange` returns it
        ("gradient", np.float32, TABLE_SHAPE[1:]),
    ],
    align=True,
)


@jit
def _choose_pieces(game: Game, match: Game) -> None:
    custom = match.size == CUSTOM
    match.count = 5 + below(game, match.largest - 4) if custom else match.size
    for index in range(match.count - 1):
        # Counting down from three of each gives both editions' sets.
        match.pieces[index] = 1 + below(game, 3) if custom else 3 - index // 3
    match.pieces[match.count - 1] = KING


@jit
def _begin(game: Game, match: Game, style: Game, own_table: Floats, opponent_table: Floats) -> None:
    if match.games_left == 0:
        match.games_left = 1 if uniform(game) < 0.6 else min(2 + below(game, 2), match.longest)
        match.learner = below(game, 2)
        game.habits[:] = 0
        _choose_pieces(game, match)
        draw_style(game, style)
    else:
        note_game_over(game)
        match.learner = 1 - match.learner
        for habit in range(HABITS):
            game.habits[0, habit], game.habits[1, habit] = game.habits[1, habit], game.habits[0, habit]
    match.games_left -= 1
    match.disguise = MOVE_LIMIT if uniform(game) < _ALL_GAME else -_USUAL_DISGUISE * np.log1p(-uniform(game))
    pieces, rules = match.pieces[: match.count], variant(match.drops, match.orthogonal)
    rows = np.empty((2, match.count), np.int8)
    arrange(game, opponent_table[rules], pieces, rows[1 - match.learner], match.gradient)
    match.log_ratio = arrange(game, own_table[rules], pieces, rows[match.learner], match.gradient)
    start(game, rows[0], rows[1], match.drops, match.orthogonal)


@jit
def begin_games(
    games: Games, matches: Games, styles: Games, own_table: Floats, opponent_table: Floats
) -> None:
    """Start the next game wherever none is going on."""
    for index in range(len(games)):
        game = games[index]
        if game.size == 0 or game.winner != NOBODY:
            _begin(game, matches[index], styles[index], own_table, opponent_table)
