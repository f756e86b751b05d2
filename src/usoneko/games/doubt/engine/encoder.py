"""Turns a game into the network's input, as the side to act sees it. Training and play share it.

The board is turned so that the side to act plays upwards, with its king's first square on the left.
"""

from typing import NamedTuple

import numpy as np

from usoneko.core.jit import jit, jit_with
from usoneko.games.doubt.engine.attack_maps import (
    COVER,
    DANGER,
    MENACE,
    SUPPORT,
    SURE_DANGER,
    SURVEY,
    Survey,
    take_survey,
)
from usoneko.games.doubt.engine.encode_actions import encode_actions
from usoneko.games.doubt.engine.features import (
    ACTION_FEATURES,
    G_EXPOSURE,
    GAME_FEATURES,
    ONE,
    P_DROPPED,
    P_FACE,
    P_GUESS,
    P_IN_HAND,
    P_OURS,
    P_SHOWN,
    P_THEIRS,
    PIECE_FEATURES,
    POOLS,
    advance,
    byte,
    inset,
    next_face_in_hand,
    rightward,
    safest_step,
)
from usoneko.games.doubt.engine.kernel import reach, span
from usoneko.games.doubt.engine.layout import (
    CHANCES,
    DOUBTS,
    HABITS,
    INNER,
    KING,
    KNOWN_LIES,
    MAX_ACTIONS,
    MOVE_LIMIT,
    NOBODY,
    OFF_BOARD,
    QUIET_LIMIT,
    SWITCHES,
    Bytes,
    Floats,
    Game,
    Games,
    Ints,
)

_inner = jit_with(**INNER)


class Batch(NamedTuple):
    """Encoded decisions. Decision i owns the action rows from starts[i] up to starts[i + 1]."""

    pieces: Bytes  # decision, slot, feature
    pools: Floats  # decision, pool, slot: weights by which the network sums over the pieces
    overall: Bytes  # decision, feature
    actions: Bytes  # action row, feature
    links: Ints  # action row, column
    starts: Ints


class Encoder:
    """Encodes games of one board size. Each call overwrites the batch of the call before."""

    def __init__(self, capacity: int, size: int) -> None:
        self.surveys = np.zeros(1, SURVEY)
        self._space = Batch(
            np.zeros((capacity, 2 * size, PIECE_FEATURES), np.int8),
            np.zeros((capacity, POOLS, 2 * size), np.float32),
            np.zeros((capacity, GAME_FEATURES), np.int8),
            np.zeros((capacity * MAX_ACTIONS, ACTION_FEATURES), np.int8),
            np.zeros((capacity * MAX_ACTIONS, 4), np.int32),
            np.zeros(capacity + 1, np.int32),
        )

    def __call__(self, games: Games, which: Ints) -> Batch:
        space, count = self._space, len(which)
        space.pieces[:count] = space.pools[:count] = space.overall[:count] = 0
        rows = _encode_all(games, which, self.surveys, *space)
        return Batch(
            space.pieces[:count],
            space.pools[:count],
            space.overall[:count],
            space.actions[:rows],
            space.links[:rows],
            space.starts[: count + 1],
        )


@_inner
def _encode_conduct(game: Game, slot: int, out: Bytes) -> None:
    moves = 0
    for distance in range(1, 4):
        moves += game.strides[slot, distance]
        out[12 + distance] = min(game.strides[slot, distance], 6) * (ONE // 3)
        out[15 + distance] = ONE * (game.stride[slot] == distance)
        out[18 + distance] = min(game.declined[slot, distance], 4) * (ONE // 3)
    out[22] = min(game.ignored[slot], 4) * (ONE // 3)
    out[23] = min(game.fled[slot], 4) * (ONE // 3)
    out[24] = min(game.advances[slot], 10) * (ONE // 5)
    out[25] = ONE * (moves == 0)
    out[26] = min(moves - game.strides[slot, game.stride[slot]], 4) * (ONE // 2)
    out[27] = min(game.moves - game.moved_at[slot], 24) * (ONE // 16)
    out[28] = inset(game, game.home[slot]) * (ONE // 4)
    out[29] = ONE * (slot == game.latest[game.owner[slot]])
    out[30] = ONE * (inset(game, game.home[slot]) == 0)
    if game.owner[slot] == game.turn or game.shown[slot]:
        out[31] = min(moves - game.strides[slot, reach(game.face[slot])], 4) * (ONE // 2)


@_inner
def _encode_piece(game: Game, survey: Survey, slot: int, out: Bytes) -> None:
    side, square = game.owner[slot], game.square[slot]
    ours = side == game.turn
    out[P_OURS if ours else P_THEIRS] = ONE
    out[P_SHOWN] = ONE * game.shown[slot]
    out[P_DROPPED] = ONE * game.dropped[slot]
    if ours:
        out[P_FACE + game.face[slot]] = ONE
    for face in range(4):
        out[P_GUESS + face] = byte(survey.guess[slot, face])
    _encode_conduct(game, slot, out)
    steps = survey.to_goal[side, square]
    out[32] = rightward(game, survey) * (2 * (square & 15) - game.size - 1) * (ONE // 10)
    out[33] = inset(game, square) * (ONE // 4)
    out[34] = advance(game, side, square) * (ONE // 6)
    out[35] = steps * (ONE // 8)
    if steps <= 5:
        out[36 + steps] = ONE
    out[42] = ONE * (advance(game, side, square) == 0)
    out[43] = byte(survey.map[square, DANGER])
    out[44] = byte(survey.map[square, SURE_DANGER])
    out[45] = ONE * (survey.map[square, SUPPORT] > 0)
    out[46] = byte(survey.map[square, MENACE])
    out[47] = byte(survey.attacks[slot])
    out[48] = byte(survey.checks[slot])
    out[49] = byte(survey.pinned[slot])
    out[50] = min(span(square, game.square[survey.king]), 6) * (ONE // 4)
    out[51] = min(span(square, game.square[survey.suspect]), 6) * (ONE // 4)
    out[52] = min(survey.to_goal[1 - side, square], 6) * (ONE // 4)
    out[53] = byte(safest_step(game, survey, side, square))
    out[54] = byte(2 * survey.threat[slot])
    out[55] = byte(survey.map[square, MENACE if ours else DANGER])
    out[56] = byte(survey.map[square, DANGER if ours else SUPPORT])
    if ours:
        out[57] = byte(survey.map[square, COVER + reach(game.face[slot]) - 1])
    if game.previous[slot] != OFF_BOARD:
        out[58] = (survey.to_goal[side, game.previous[slot]] - steps) * (ONE // 3)
    if slot == game.doubtable:
        out[59] = ONE
        out[60] = byte(1 - survey.ranges[slot, game.distance])
        out[61] = byte(survey.guess[slot, KING] * (game.distance > 1))
    out[62] = ONE * game.penalty
    out[63] = ONE


@_inner
def _encode_overall(game: Game, survey: Survey, out: Bytes) -> None:
    out[0] = ONE
    out[1] = ONE * game.penalty
    out[2] = ONE * game.drops
    out[3] = ONE * (game.directions == 4)
    out[4] = (game.size - 9) * (ONE // 3)
    out[5] = ONE * (1 - 2 * game.turn)
    out[6] = byte(game.quiet / QUIET_LIMIT)
    out[7] = byte(game.moves / MOVE_LIMIT)
    out[8] = game.repeats * (ONE // 2)
    out[9] = min(game.moves, 24) * (ONE // 16)
    if game.doubtable != NOBODY:
        out[10] = ONE
        out[10 + game.distance] = ONE
        out[14] = ONE * game.odd
        out[15] = byte(1 - survey.ranges[game.doubtable, game.distance])
        out[16] = ONE * (survey.ranges[game.doubtable, game.distance] == 0)
    king = game.square[survey.king]
    out[G_EXPOSURE] = byte(survey.guess[survey.king, KING])
    out[18] = byte(survey.map[king, DANGER])
    out[19] = survey.to_goal[game.turn, king] * (ONE // 8)
    out[20] = ONE * (survey.to_goal[game.turn, king] == 1)
    out[21] = byte(survey.guess[survey.suspect, KING])
    out[22] = survey.to_goal[1 - game.turn, game.square[survey.suspect]] * (ONE // 8)
    for whose in range(2):
        side = game.turn ^ whose
        hidden = 0
        for face in range(4):
            hidden += game.unseen[side, 0, face]
        out[23 + whose] = byte(2 / (1 + hidden))
        for habit in range(0, HABITS, 2):
            chances, taken = game.habits[side, habit], game.habits[side, habit + 1]
            out[32 + HABITS * whose + habit] = byte(1.5 * (chances - taken) / (chances + 3))
            out[33 + HABITS * whose + habit] = byte(2.5 * taken / (chances + 1.5))
        # Material, and whether this side has never yet trusted a move or been seen to lie.
        for slot in range(2 * game.size):
            if game.owner[slot] == side:
                out[25] += (1 - 2 * whose) * (ONE // 10)
        out[26 + whose] = ONE * (game.habits[side, CHANCES] == game.habits[side, DOUBTS])
        out[28 + whose] = ONE * (game.habits[side, KNOWN_LIES] + game.habits[side, SWITCHES] == 0)
        out[30 + whose] = min(game.habits[side, CHANCES] - game.habits[side, DOUBTS], 4) * (ONE // 4)


@_inner
def _encode_pieces(game: Game, survey: Survey, pieces: Bytes, pools: Floats) -> None:
    face = 0
    for slot in range(2 * game.size):
        if game.owner[slot] == NOBODY:
            continue
        whose = 0 if game.owner[slot] == game.turn else 1
        pools[whose, slot] = 0.2
        if game.square[slot] != OFF_BOARD:
            _encode_piece(game, survey, slot, pieces[slot])
            pools[2, slot] = slot == survey.king
            pools[3, slot] = slot == game.doubtable
            pools[4, slot] = whose * survey.guess[slot, KING]
            continue
        pieces[slot, whose] = pieces[slot, P_IN_HAND] = pieces[slot, 63] = ONE
        if whose == 0:
            face = next_face_in_hand(game, face)
            if face < 4:
                pieces[slot, P_FACE + face] = ONE


@jit
def _encode_all(
    games: Games,
    which: Ints,
    surveys: Games,
    pieces: Bytes,
    pools: Floats,
    overall: Bytes,
    actions: Bytes,
    links: Ints,
    starts: Ints,
) -> int:
    survey, row = surveys[0], 0
    for index in range(len(which)):
        game = games[which[index]]
        take_survey(game, survey)
        _encode_pieces(game, survey, pieces[index], pools[index])
        _encode_overall(game, survey, overall[index])
        row = encode_actions(game, survey, actions, links, row)
        starts[index + 1] = row
    return row
