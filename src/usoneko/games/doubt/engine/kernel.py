"""The rules of one game, compiled, for search and training. The referee is the authority."""

import numpy as np

from usoneko.core.jit import inner, jit
from usoneko.games.doubt.engine.layout import (
    CELLS,
    DOUBT,
    DOUBT_ACTION,
    DROP,
    EMPTY,
    GOAL,
    KING,
    KING_CAPTURED,
    KING_DOUBTED,
    KING_REMOVED,
    MAX_ACTIONS,
    MOVE,
    MOVE_LIMIT,
    NO_MOVES,
    NO_PROGRESS,
    NOBODY,
    OFF_BOARD,
    QUIET_LIMIT,
    REMOVE,
    REPETITION,
    STEPS,
    WALL,
    Bytes,
    Game,
    Games,
    Ints,
)
from usoneko.games.doubt.engine.rng import below

_RANDOM_TRIES = 40


@inner
def reach(face: int) -> int:
    return max(face, 1)


@inner
def is_goal(game: Game, side: int, square: int) -> bool:
    row = game.size * 16 if side == 0 else 16
    return bool(square == row + 1 or square == row + game.size)


@inner
def span(origin: int, target: int) -> int:
    return max(abs((origin & 15) - (target & 15)), abs((origin >> 4) - (target >> 4)))


@inner
def steps_to_goal(game: Game, side: int, square: int) -> int:
    """Honest king steps to the nearer goal, on an empty board."""
    across = min((square & 15) - 1, game.size - (square & 15))
    along = game.size - (square >> 4) if side == 0 else (square >> 4) - 1
    return int(max(across, along) if game.directions == 8 else across + along)


@inner
def forget(game: Game, slot: int) -> None:
    """Wipe a slot's behaviour."""
    for face in range(4):
        game.weight[slot, face] = 1.0
        game.distance_counts[slot, face] = 0
        game.declined[slot, face] = 0
    game.ignored[slot] = game.fled[slot] = game.advances[slot] = game.last_distance[slot] = 0
    game.previous[slot] = OFF_BOARD


@inner
def _place(game: Game, slot: int, face: int, square: int, dropped: int) -> None:
    game.board[square] = slot
    game.square[slot] = game.home[slot] = square
    game.face[slot] = face
    game.shown[slot] = 0
    game.dropped[slot] = dropped
    game.moved_at[slot] = game.moves
    forget(game, slot)


@jit
def start(game: Game, first: Bytes, second: Bytes, drops: bool, orthogonal: bool) -> None:
    """Begin a game from both set-ups. Habits and the random stream carry over."""
    size = len(first)
    game.size = size
    game.drops = drops
    game.directions = 4 if orthogonal else 8
    game.turn = game.penalty = game.distance = game.inconsistent = 0
    game.moves = game.quiet = game.repeats = game.seen = 0
    game.doubtable = game.winner = game.reason = NOBODY
    for square in range(CELLS):
        inside = 1 <= square & 15 <= size and 1 <= square >> 4 <= size
        game.board[square] = EMPTY if inside else WALL
    for side in range(2):
        game.latest[side] = NOBODY
        for face in range(4):
            game.hand[side, face] = game.unseen[side, 0, face] = game.unseen[side, 1, face] = 0
        for file in range(size):
            face = first[file] if side == 0 else second[file]
            game.owner[side * size + file] = side
            game.unseen[side, 0, face] += 1
            _place(game, side * size + file, face, (size if side else 1) * 16 + file + 1, 0)


@inner
def may_land(game: Game, slot: int, target: int, distance: int) -> bool:
    """Whether a piece with a clear path may end its move on the target."""
    side, there = game.owner[slot], game.board[target]
    true = distance == reach(game.face[slot])
    if there == EMPTY:
        return true or not is_goal(game, side, target)
    return bool(true and there != WALL and game.owner[there] != side)


@jit
def legal(game: Game, out: Ints) -> int:
    """Write the legal actions, a doubt first, and return how many there are."""
    count, side = 0, game.turn
    if game.winner != NOBODY:
        return 0
    if game.penalty:
        for slot in range(2 * game.size):
            if game.owner[slot] == 1 - side and game.square[slot] != OFF_BOARD:
                out[count] = REMOVE << 16 | game.square[slot]
                count += 1
        return count
    if game.doubtable != NOBODY:
        out[0] = DOUBT_ACTION
        count = 1
    for slot in range(2 * game.size):
        origin = game.square[slot]
        if game.owner[slot] != side or origin == OFF_BOARD:
            continue
        for direction in range(game.directions):
            for distance in range(1, 4):
                target = origin + STEPS[direction] * distance
                if may_land(game, slot, target, distance):
                    out[count] = origin << 8 | target
                    count += 1
                if game.board[target] != EMPTY:
                    break
    for face in range(1, 4):
        if game.hand[side, face] > 0:
            for target in range(17, 17 * game.size + 1):
                if game.board[target] == EMPTY:
                    out[count] = DROP << 16 | face << 8 | target
                    count += 1
    return count


@inner
def _can_act(game: Game) -> bool:
    if game.penalty or game.doubtable != NOBODY:
        return True
    for slot in range(2 * game.size):
        if game.owner[slot] != game.turn:
            continue
        if game.square[slot] == OFF_BOARD:
            return True
        for direction in range(game.directions):
            for distance in range(1, 4):
                target = game.square[slot] + STEPS[direction] * distance
                if may_land(game, slot, target, distance):
                    return True
                if game.board[target] != EMPTY:
                    break
    return False


@inner
def _finish(game: Game, winner: int, reason: int) -> None:
    if game.winner == NOBODY:
        game.winner = winner
        game.reason = reason


@inner
def _show(game: Game, slot: int) -> None:
    if not game.shown[slot]:
        game.shown[slot] = 1
        game.unseen[game.owner[slot], game.dropped[slot], game.face[slot]] -= 1


@inner
def _take(game: Game, slot: int, reason: int) -> None:
    _show(game, slot)
    taker, face = 1 - game.owner[slot], game.face[slot]
    game.board[game.square[slot]] = EMPTY
    game.square[slot] = OFF_BOARD
    game.owner[slot] = NOBODY
    # No position from before a removal can come back.
    game.quiet = game.seen = game.repeats = 0
    if face == KING:
        _finish(game, taker, reason)
    elif game.drops:
        game.owner[slot] = taker
        game.hand[taker, face] += 1
        game.unseen[taker, 1, face] += 1


@inner
def _judge_stalling(game: Game) -> None:
    """End a game that cannot be decided. Called after the first player's moves and drops."""
    digest = np.uint64(0)
    for slot in range(2 * game.size):
        digest = (digest + np.uint64(game.square[slot] + 1)) * np.uint64(0x9E3779B97F4A7C15)
    key = np.uint32(digest >> np.uint64(32))
    game.repeats = 0
    for index in range(game.seen):
        game.repeats += game.history[index] == key
    game.history[game.seen] = key
    game.seen += 1
    if game.repeats >= 3:
        _finish(game, 1, REPETITION)
    elif game.quiet >= QUIET_LIMIT or game.moves >= MOVE_LIMIT:
        _finish(game, 1, NO_PROGRESS)


@inner
def _move(game: Game, origin: int, target: int) -> None:
    slot, victim = game.board[origin], game.board[target]
    on_goal = is_goal(game, game.turn, target)
    if victim != EMPTY:
        _take(game, victim, KING_CAPTURED)
    game.board[origin] = EMPTY
    game.board[target] = slot
    game.square[slot] = target
    if victim != EMPTY or on_goal:
        _show(game, slot)
    else:
        game.doubtable = slot
        game.distance = span(origin, target)
    if on_goal and game.face[slot] == KING:
        _finish(game, game.turn, GOAL)


@inner
def _drop(game: Game, face: int, target: int) -> None:
    # The first slot in the hand is used whatever the face, so that the slot tells nothing.
    side, slot = game.turn, 0
    while game.owner[slot] != side or game.square[slot] != OFF_BOARD:
        slot += 1
    game.hand[side, face] -= 1
    _place(game, slot, face, target, 1)
    for other in range(4):
        game.weight[slot, other] = game.unseen[side, 1, other] > 0
    game.seen = game.repeats = 0


@jit
def apply(game: Game, action: int) -> None:
    """Carry out a legal action of the side to act."""
    kind, origin, target = action >> 16, action >> 8 & 255, action & 255
    side, suspect = game.turn, game.doubtable
    game.doubtable = NOBODY
    if kind == DOUBT:
        if game.distance != reach(game.face[suspect]):
            _take(game, suspect, KING_DOUBTED)
        else:
            _show(game, suspect)
            game.penalty = 1
            game.turn = 1 - side
    elif kind == REMOVE:
        _take(game, game.board[target], KING_REMOVED)
        game.penalty = 0
        game.turn = 1 - side
    else:
        game.moves += 1
        game.quiet += 1
        if kind == MOVE:
            _move(game, origin, target)
        else:
            _drop(game, origin, target)
        game.turn = 1 - side
        if side == 0 and game.winner == NOBODY:
            _judge_stalling(game)
    if game.winner == NOBODY and not _can_act(game):
        _finish(game, 1 - game.turn, NO_MOVES)


@inner
def _try_random_action(game: Game) -> int:
    """Draw evenly from a superset of the legal actions; -1 if the draw is not legal."""
    side, size, rays = game.turn, game.size, 3 * game.directions
    # Without drops a side's pieces stay in its own half of the slots.
    slots, first = (2 * size, 0) if game.drops else (size, side * size)
    holding = game.hand[side, 1] + game.hand[side, 2] + game.hand[side, 3] > 0
    pick = below(game, 1 + slots * rays + (3 * size * size if holding else 0))
    if pick == 0:
        return DOUBT_ACTION if game.doubtable != NOBODY else -1
    if pick > slots * rays:
        face, target = 1 + below(game, 3), 17 + 16 * below(game, size) + below(game, size)
        free = game.hand[side, face] > 0 and game.board[target] == EMPTY
        return DROP << 16 | face << 8 | target if free else -1
    slot = first + below(game, slots)
    origin = game.square[slot]
    if game.owner[slot] != side or origin == OFF_BOARD:
        return -1
    step, distance = STEPS[below(game, game.directions)], 1 + below(game, 3)
    for passed in range(1, distance):
        if game.board[origin + step * passed] != EMPTY:
            return -1
    target = origin + step * distance
    return int(origin << 8 | target) if may_land(game, slot, target, distance) else -1


@jit
def random_action(game: Game, scratch: Ints) -> int:
    """A uniformly random legal action, usually found without listing them all."""
    if not game.penalty:
        for _ in range(_RANDOM_TRIES):
            action = _try_random_action(game)
            if action >= 0:
                return action
    return int(scratch[below(game, legal(game, scratch))])


@inner
def play_out(game: Game, scratch: Ints) -> int:
    """Play randomly to the end, and return the number of actions taken."""
    steps = 0
    while game.winner == NOBODY:
        apply(game, random_action(game, scratch))
        steps += 1
    return steps


@jit
def random_playouts(games: Games, count: int) -> int:
    """Play games[0] out this many times in games[1], and return the number of actions taken."""
    scratch = np.empty(MAX_ACTIONS, np.int32)
    steps = 0
    for _ in range(count):
        games[1] = games[0]
        steps += play_out(games[1], scratch)
        games[0]["random"] = games[1]["random"]
    return steps
