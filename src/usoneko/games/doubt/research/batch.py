"""Doubt Chess for `lab.batched`: the kernel's games, with set-ups, scores and encoding 0 around them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from usoneko.core.jit import inner, jit_with
from usoneko.games.doubt.engine import kernel
from usoneko.games.doubt.engine.layout import (
    DOUBT,
    DROP,
    KING,
    MAX_ACTIONS,
    MAX_SIZE,
    MOVE,
    NOBODY,
    OFF_BOARD,
    REMOVE,
    SLOTS,
    Game,
    Games,
    Ints,
    faces_named,
    new_games,
)
from usoneko.games.doubt.research.encoding import DIRECTIONS, PLANES, REMEMBERED_MOVES
from usoneko.games.doubt.rules.limits import MOVE_LIMIT, QUIET_LIMIT, REPETITION_LIMIT
from usoneko.games.doubt.rules.match import Match
from usoneko.games.doubt.rules.options import read_options

Record = Any

# What the encoding shows and the kernel's game does not keep.
_MATCH = np.dtype(
    [
        ("size", np.int32),
        ("drops", np.bool_),
        ("orthogonal", np.bool_),
        ("wins_needed", np.int32),
        ("pieces", np.int32, (4,)),  # a set, by face
        ("first", np.int32),  # the seat that is side 0
        ("scores", np.int32, (2,)),
        ("placed", np.int32),  # pieces set up so far, the first player's first
        ("setups", np.int8, (2, MAX_SIZE)),
        ("recent", np.int32, (SLOTS,)),  # the latest distances, two bits each
        ("origin", np.int32),  # of the last move
        ("target", np.int32),
        ("repeats", np.int32),
        ("choices", np.int32),  # how many actions are legal
    ],
    align=True,
)
_DOUBT_NUMBER, _FIRST_MOVE, _MOVES_A_SQUARE = 4, 5, 24

# By the step in files and in rows, each plus 3: the direction times 3, plus the distance less 1.
_MOVE_INDEX = np.zeros((7, 7), np.int32)
for _direction, (_across, _up) in enumerate(DIRECTIONS):
    for _distance in (1, 2, 3):
        _MOVE_INDEX[3 + _across * _distance, 3 + _up * _distance] = 3 * _direction + _distance - 1


class Batch:
    def __init__(self, count: int, **given: Any) -> None:
        options = read_options(given)
        self.start = Match.begin(options)
        self._games, self._matches = new_games(count), np.zeros(count, _MATCH)
        for name in ("size", "drops", "orthogonal"):
            self._matches[name] = getattr(options, name)
        self._matches["wins_needed"] = options.best_of // 2 + 1
        self._matches["pieces"] = np.bincount(faces_named(options.pieces), minlength=4)
        # Each match's legal actions, as the kernel has them and as numbers.
        self._actions, self._numbers = np.zeros((2, count, MAX_ACTIONS), np.int32)

    def reset(self, seeds: NDArray[np.uint64]) -> None:
        """The game has no chance."""
        self._matches["first"] = self._matches["scores"] = self._matches["placed"] = 0

    def play(self, actions: NDArray[np.int64], rewards: NDArray[np.float32], done: NDArray[np.bool_]) -> int:
        return _play_all(self._games, self._matches, self._actions, self._numbers, actions, rewards, done)

    def observe(
        self, observation: NDArray[np.float32], mask: NDArray[np.int8], seat: NDArray[np.int64]
    ) -> None:
        _observe_all(self._games, self._matches, self._actions, self._numbers, observation, mask, seat)


@inner
def _setting_up(match: Record) -> bool:
    return bool(match.placed < 2 * match.size)


@inner
def _face_number(face: int) -> int:
    """The encoding puts the king last, and the kernel puts it first."""
    return (face + 3) & 3


@inner
def _row(size: int, side: int, square: int) -> int:
    return (square >> 4) - 1 if side == 0 else size - (square >> 4)


@inner
def _cell(size: int, side: int, square: int) -> int:
    return _row(size, side, square) * size + (square & 15) - 1


@inner
def _number(size: int, side: int, action: int) -> int:
    kind, origin, target = action >> 16, action >> 8 & 255, action & 255
    if kind == MOVE:
        across, up = (target & 15) - (origin & 15), _row(size, side, target) - _row(size, side, origin)
        return int(
            _FIRST_MOVE + _MOVES_A_SQUARE * _cell(size, side, origin) + _MOVE_INDEX[3 + across, 3 + up]
        )
    if kind == DOUBT:
        return _DOUBT_NUMBER
    block = _MOVES_A_SQUARE + (0 if kind == REMOVE else origin)
    return _FIRST_MOVE + block * size * size + _cell(size, side, target)


@inner
def _place(game: Game, match: Record, face: int) -> None:
    size = match.size
    match.setups[match.placed // size, match.placed % size] = face
    match.placed += 1
    if not _setting_up(match):
        kernel.start(game, match.setups[0, :size], match.setups[1, :size], match.drops, match.orthogonal)
        match.recent[:] = 0
        match.origin = match.target = OFF_BOARD
        match.repeats = 0


@inner
def _apply(game: Game, match: Record, action: int) -> None:
    kind, origin, target, side = action >> 16, action >> 8 & 255, action & 255, game.turn
    kernel.apply(game, action)
    if game.quiet == 0:
        match.repeats = 0
    if kind == MOVE:
        slot, kept = game.board[target], (1 << 2 * REMEMBERED_MOVES) - 1
        match.recent[slot] = (match.recent[slot] << 2 | kernel.span(origin, target)) & kept
        match.origin, match.target = origin, target
    elif kind == DROP:
        match.recent[game.board[target]] = 0
        match.origin, match.target = OFF_BOARD, target
    if side == 0 and kind in (MOVE, DROP):
        match.repeats = game.repeats + 1


@inner
def _end_game(game: Game, match: Record, rewards: Any) -> bool:
    """Scores the game and begins the next. True if the match is over too."""
    winner = game.winner ^ match.first
    match.scores[winner] += 1
    match.placed, match.first = 0, 1 - match.first
    if match.scores[winner] < match.wins_needed:
        return False
    rewards[winner], rewards[1 - winner] = 1, -1
    match.first = match.scores[0] = match.scores[1] = 0
    return True


@inner
def _find(numbers: Ints, count: int, number: int) -> int:
    for index in range(count):
        if numbers[index] == number:
            return index
    return -1


@jit_with(_nrt=False, error_model="numpy")
def _play_all(
    games: Games, matches: Any, actions: Ints, numbers: Ints, chosen: Any, rewards: Any, done: Any
) -> int:
    for n in range(len(games)):
        if _find(numbers[n], matches[n].choices, chosen[n]) < 0:
            return n
    for n in range(len(games)):
        game: Game = games[n]
        match = matches[n]
        action = actions[n, _find(numbers[n], match.choices, chosen[n])]
        if _setting_up(match):
            _place(game, match, action)
        else:
            _apply(game, match, action)
            if game.winner != NOBODY:
                done[n] = _end_game(game, match, rewards[n])
    return -1


@inner
def _list_faces(match: Record, side: int, actions: Ints, numbers: Ints) -> int:
    count = 0
    for face in range(4):
        left = match.pieces[face]
        for file in range(match.placed % match.size):
            left -= match.setups[side, file] == face
        if left:
            actions[count], numbers[count] = face, _face_number(face)
            count += 1
    return count


@inner
def _fill_common_planes(game: Game, match: Record, side: int, cells: Any) -> None:
    """Empties every square, and gives it the planes from 16 on."""
    first, seat, most = cells[0], side ^ match.first, 2 * match.size
    first[:] = 0
    first[18], first[19] = side == 0, 1
    first[31], first[32] = match.scores[seat] / 2, match.scores[1 - seat] / 2
    if _setting_up(match):
        first[16] = first[27] = 1
        for face in range(1, 4):
            first[23 + face] = match.pieces[face] / most
    else:
        first[17], enemy_hand = game.penalty, 0
        for face in range(1, 4):
            first[19 + face] = game.hand[side, face] / most
            first[23 + face] = (game.unseen[1 - side, 0, face] + game.unseen[1 - side, 1, face]) / most
            enemy_hand += game.hand[1 - side, face]
        first[23], first[27] = enemy_hand / most, game.unseen[1 - side, 0, KING]
        first[28], first[29] = min(game.quiet / QUIET_LIMIT, 1), min(game.moves / MOVE_LIMIT, 1)
        first[30] = match.repeats / REPETITION_LIMIT
    for index in range(1, len(cells)):
        cell = cells[index]
        for plane in range(PLANES):
            cell[plane] = first[plane]


@inner
def _mark_setup(match: Record, side: int, cells: Any) -> None:
    size = match.size
    for file in range(match.placed % size):
        cells[file, _face_number(match.setups[side, file])] = 1
    for file in range(size * side):
        cells[(size - 1) * size + file, 9] = 1


@inner
def _mark_pieces(game: Game, match: Record, side: int, cells: Any) -> None:
    size = match.size
    for slot in range(2 * size):
        if game.square[slot] == OFF_BOARD:
            continue
        cell = cells[_cell(size, side, game.square[slot])]
        if game.owner[slot] == side:
            cell[_face_number(game.face[slot])], cell[4] = 1, game.shown[slot]
        else:
            cell[5 + _face_number(game.face[slot]) if game.shown[slot] else 9] = 1
        recent = match.recent[slot]
        while recent:
            cell[9 + (recent & 3)] += 1
            recent >>= 2
        for plane in range(10, 13):
            cell[plane] /= REMEMBERED_MOVES
    if match.origin != OFF_BOARD:
        cells[_cell(size, side, match.origin), 13] = 1
    if match.target != OFF_BOARD:
        cell = cells[_cell(size, side, match.target)]
        cell[14], cell[15] = 1, game.doubtable != NOBODY


@jit_with(error_model="numpy")
def _observe_all(
    games: Games, matches: Any, actions: Ints, numbers: Ints, observations: Any, masks: Any, seats: Any
) -> None:
    """Also lists the legal actions, for `_play_all`."""
    boards = observations.reshape(len(games), -1, PLANES)
    for n in range(len(games)):
        game: Game = games[n]
        match = matches[n]
        side = match.placed // match.size if _setting_up(match) else game.turn
        seats[n] = side ^ match.first
        _fill_common_planes(game, match, side, boards[n])
        if _setting_up(match):
            _mark_setup(match, side, boards[n])
            match.choices = _list_faces(match, side, actions[n], numbers[n])
        else:
            _mark_pieces(game, match, side, boards[n])
            match.choices = kernel.legal(game, actions[n])
            for index in range(match.choices):
                numbers[n, index] = _number(match.size, side, actions[n, index])
        for index in range(match.choices):
            masks[n, numbers[n, index]] = 1
