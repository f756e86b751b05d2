"""What the side to act can work out about the board: who may be what, and who attacks where.

Only that side's own faces and the shown ones are read. "Ours" and "theirs" are from its seat.
"""

from typing import Any, TypeAlias

import numpy as np

from usoneko.core.jit import jit_with
from usoneko.games.doubt.engine.kernel import reach, steps_to_goal
from usoneko.games.doubt.engine.layout import (
    CELLS,
    EMPTY,
    INNER,
    KING,
    NOBODY,
    OFF_BOARD,
    SLOTS,
    STEPS,
    WALL,
    Game,
)

Survey: TypeAlias = Any
"""One record of `SURVEY`."""

_inner = jit_with(**INNER)

# Columns of the map, one row a square. Those that take three columns go by distance, 1 to 3.
DANGER = 0  # expected number of their pieces that can capture here
SURE_DANGER = 1  # their shown pieces that can
SUPPORT = 2  # our pieces that can
MENACE = 3  # our pieces that they would expect to
SHIELD = 4  # the danger to our king that a piece here would block
PREY = 5  # their pieces in line from here
ROYAL_PREY = 8  # the same, each weighed by its chance of being the king
COVER = 11  # how much of their king's road a piece here would attack
ROAD = 14  # how much of that road this square is
COLUMNS = 16

SURVEY = np.dtype(
    [
        ("map", np.float32, (CELLS, COLUMNS)),
        ("guess", np.float32, (SLOTS, 4)),  # each face's chance, to someone who sees no hidden face
        ("ranges", np.float32, (SLOTS, 4)),  # the same by range, 1 to 3
        ("behind", np.float32, (SLOTS, 8, 4)),  # danger that a piece's own body hides from the map
        ("pinned", np.float32, (SLOTS,)),
        ("attacks", np.float32, (SLOTS,)),
        ("checks", np.float32, (SLOTS,)),
        ("threat", np.float32, (SLOTS,)),
        ("column", np.float32, (4,)),
        ("quarry", np.int8, (CELLS, 4)),  # the most king-like of the prey
        ("to_goal", np.int8, (2, CELLS)),
        ("measured", np.int32),
        ("king", np.int32),
        ("suspect", np.int32),
    ],
    align=True,
)
_BALANCING_ROUNDS = 3
_NEGLIGIBLE = 0.04


@_inner
def _measure(game: Game, survey: Survey) -> None:
    if survey.measured != game.size * 16 + game.directions:
        survey.measured = game.size * 16 + game.directions
        for side in range(2):
            for square in range(CELLS):
                survey.to_goal[side, square] = steps_to_goal(game, side, square)


@_inner
def _normalise(survey: Survey, slot: int) -> None:
    total = np.float32(1e-30)
    for face in range(4):
        total += survey.guess[slot, face]
    scale = np.float32(1) / total
    for face in range(4):
        survey.guess[slot, face] *= scale


@_inner
def _guess_faces(game: Game, survey: Survey) -> None:
    """Weigh hidden pieces by conduct, then balance the set-up's pieces against the face counts."""
    for slot in range(2 * game.size):
        for face in range(4):
            if game.square[slot] == OFF_BOARD:
                survey.guess[slot, face] = 0
            elif game.shown[slot]:
                survey.guess[slot, face] = game.face[slot] == face
            else:
                unseen = game.unseen[game.owner[slot], game.dropped[slot], face]
                survey.guess[slot, face] = game.weight[slot, face] * np.float32(unseen)
        _normalise(survey, slot)
    for side in range(2):
        for _ in range(_BALANCING_ROUNDS):
            for face in range(4):
                survey.column[face] = 1e-30
            for slot in range(side * game.size, (side + 1) * game.size):
                if not (game.shown[slot] | game.dropped[slot]):
                    for face in range(4):
                        survey.column[face] += survey.guess[slot, face]
            for face in range(4):
                survey.column[face] = np.float32(game.unseen[side, 0, face]) / survey.column[face]
            for slot in range(side * game.size, (side + 1) * game.size):
                if not (game.shown[slot] | game.dropped[slot]):
                    for face in range(4):
                        survey.guess[slot, face] *= survey.column[face]
                    _normalise(survey, slot)
    for slot in range(2 * game.size):
        for face in range(1, 4):
            survey.ranges[slot, face] = survey.guess[slot, face]
        survey.ranges[slot, 1] += survey.guess[slot, KING]


@_inner
def _trace_behind(game: Game, survey: Survey, slot: int, direction: int, distance: int) -> None:
    """Follow their ray through the piece of ours that stops it."""
    origin, step = game.square[slot], STEPS[direction]
    blocker = game.board[origin + step * distance]
    for further in range(distance + 1, 4):
        there = game.board[origin + step * further]
        survey.behind[blocker, direction, further - distance] += survey.ranges[slot, further]
        if there == survey.king:
            survey.pinned[blocker] += survey.ranges[slot, further]
        if there != EMPTY:
            break


@_inner
def _trace_theirs(game: Game, survey: Survey, slot: int) -> None:
    origin, royal = game.square[slot], survey.guess[slot, KING]
    for direction in range(game.directions):
        step = STEPS[direction]
        for distance in range(1, 4):
            square = origin + step * distance
            there, chance = game.board[square], survey.ranges[slot, distance]
            if there == WALL:
                break
            survey.map[square, DANGER] += chance
            if game.shown[slot]:
                survey.map[square, SURE_DANGER] += chance
            prey = survey.map[square, PREY + distance - 1]
            if prey == 0 or survey.threat[slot] > survey.threat[survey.quarry[square, distance]]:
                survey.quarry[square, distance] = slot
            survey.map[square, PREY + distance - 1] = prey + np.float32(1)
            survey.map[square, ROYAL_PREY + distance - 1] += royal
            if there == EMPTY:
                continue
            if game.owner[there] == game.turn:
                survey.attacks[slot] += chance
                _trace_behind(game, survey, slot, direction, distance)
                if there == survey.king:
                    survey.checks[slot] += chance
                    for passed in range(1, distance):
                        survey.map[origin + step * passed, SHIELD] += chance
            break


@_inner
def _trace_ours(game: Game, survey: Survey, slot: int) -> None:
    true = reach(game.face[slot])
    for direction in range(game.directions):
        for distance in range(1, 4):
            square = game.square[slot] + STEPS[direction] * distance
            there = game.board[square]
            survey.map[square, MENACE] += survey.ranges[slot, distance]
            if distance == true:
                survey.map[square, SUPPORT] += np.float32(1)
                if there >= 0 and game.owner[there] != game.turn:
                    survey.attacks[slot] += np.float32(1)
                    survey.checks[slot] += survey.guess[there, KING]
            if there != EMPTY:
                break


@_inner
def _mark_road(game: Game, survey: Survey, square: int, weight: float) -> None:
    survey.map[square, ROAD] += weight
    for direction in range(game.directions):
        for distance in range(1, 4):
            post = square + STEPS[direction] * distance
            survey.map[post, COVER + distance - 1] += weight
            if game.board[post] != EMPTY:
                break


@_inner
def _mark_roads(game: Game, survey: Survey) -> None:
    """Mark the squares their king must cross: those by its goals, and the suspect's next steps."""
    them = 1 - game.turn
    row = game.size * 16 if them == 0 else 16
    for corner in (row + 1, row + game.size):
        urgency = 0.0
        for slot in range(2 * game.size):
            near = 2 * abs((game.square[slot] & 15) - (corner & 15)) < game.size
            if game.owner[slot] == them and near:
                urgency += survey.threat[slot]
        if urgency > _NEGLIGIBLE:
            for direction in range(game.directions):
                if game.board[corner + STEPS[direction]] != WALL:
                    _mark_road(game, survey, corner + STEPS[direction], 0.6 * urgency)
    origin = game.square[survey.suspect]
    for direction in range(game.directions):
        square = origin + STEPS[direction]
        nearer = 0 < survey.to_goal[them, square] < survey.to_goal[them, origin]
        if nearer and game.board[square] != WALL:
            _mark_road(game, survey, square, 0.6 * survey.threat[survey.suspect])


@_inner
def take_survey(game: Game, survey: Survey) -> None:
    _measure(game, survey)
    _guess_faces(game, survey)
    for square in range(16, 16 * (game.size + 1)):
        for column in range(COLUMNS):
            survey.map[square, column] = 0
    survey.suspect = NOBODY
    for slot in range(2 * game.size):
        survey.pinned[slot] = survey.attacks[slot] = survey.checks[slot] = survey.threat[slot] = 0
        for direction in range(8):
            for distance in range(4):
                survey.behind[slot, direction, distance] = 0
        if game.square[slot] == OFF_BOARD:
            continue
        steps = survey.to_goal[game.owner[slot], game.square[slot]]
        survey.threat[slot] = survey.guess[slot, KING] * 4 / (3 + max(steps, 1))
        if game.owner[slot] == game.turn:
            if game.face[slot] == KING:
                survey.king = slot
        elif survey.suspect == NOBODY or survey.threat[slot] > survey.threat[survey.suspect]:
            survey.suspect = slot
    for slot in range(2 * game.size):
        if game.square[slot] == OFF_BOARD:
            continue
        if game.owner[slot] == game.turn:
            _trace_ours(game, survey, slot)
        else:
            _trace_theirs(game, survey, slot)
    _mark_roads(game, survey)
