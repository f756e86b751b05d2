"""The encoder's rows for the legal actions."""

from usoneko.core.jit import jit_with
from usoneko.games.doubt.engine.attack_maps import (
    COVER,
    DANGER,
    PREY,
    ROAD,
    ROYAL_PREY,
    SHIELD,
    SUPPORT,
    SURE_DANGER,
    Survey,
)
from usoneko.games.doubt.engine.behaviour import claimed_reach
from usoneko.games.doubt.engine.features import (
    A_BIAS,
    A_CAPTURE,
    A_CHASE,
    A_COVER,
    A_DANGER,
    A_FORWARD,
    A_LIE,
    A_LONG,
    A_NEARER,
    A_ONTO_GOAL,
    A_PREY,
    A_ROYAL_PREY,
    A_ROYAL_VICTIM,
    A_SAME_STRIDE,
    A_SHIELD,
    A_SHORT,
    A_SUPPORT,
    ACTION,
    ACTION_FEATURES,
    ACTOR,
    ONE,
    QUARRY,
    VICTIM,
    advance,
    byte,
    inset,
    next_face_in_hand,
    rightward,
    safest_step,
)
from usoneko.games.doubt.engine.kernel import may_land, reach, span
from usoneko.games.doubt.engine.layout import (
    DOUBT_ACTION,
    DROP,
    EMPTY,
    INNER,
    KING,
    NOBODY,
    OFF_BOARD,
    REMOVE,
    STEPS,
    Bytes,
    Game,
    Ints,
)

_inner = jit_with(**INNER)


@_inner
def _encode_landing(game: Game, survey: Survey, target: int, true: int, danger: float, out: Bytes) -> int:
    """Features of the square where a move or drop ends. Returns the piece it would threaten."""
    steps, guarding = survey.to_goal[game.turn, target], survey.to_goal[1 - game.turn, target]
    prey = survey.map[target, PREY + true - 1]
    out[A_BIAS] = ONE
    out[A_DANGER] = byte(min(danger, 1.25))
    out[A_PREY] = ONE * (prey > 0)
    out[A_ROYAL_PREY] = byte(2 * survey.map[target, ROYAL_PREY + true - 1])
    out[A_COVER] = byte(survey.map[target, COVER + true - 1])
    out[A_SHIELD] = byte(survey.map[target, SHIELD])
    out[A_ONTO_GOAL] = ONE * (steps == 0)
    out[16] = ONE * (steps == 1)
    out[17] = ONE * (steps == 2)
    out[18] = ONE * (guarding == 0)
    out[19] = ONE * (guarding == 1)
    out[20] = ONE * (survey.map[target, SURE_DANGER] > 0)
    out[21] = byte(survey.map[target, ROAD])
    out[22] = ONE * (prey > 1)
    out[23] = ONE * (danger > 0)
    out[24] = ONE * (inset(game, target) == 0)
    out[25] = ONE * (span(target, game.square[survey.king]) == 1)
    return int(survey.quarry[target, true]) if prey > 0 else NOBODY


@_inner
def _encode_move(game: Game, survey: Survey, slot: int, direction: int, distance: int, out: Bytes) -> int:
    side, origin, true = game.turn, game.square[slot], reach(game.face[slot])
    target = origin + STEPS[direction] * distance
    victim, lie = game.board[target], distance != true
    danger = survey.map[target, DANGER] + survey.behind[slot, direction, distance]
    quarry = _encode_landing(game, survey, target, true, danger, out)
    supported = survey.map[target, SUPPORT] > (0 if lie else 1)
    steps = survey.to_goal[side, target]
    nearer = survey.to_goal[side, origin] - steps
    suspect, king = game.square[survey.suspect], game.square[survey.king]
    out[A_SUPPORT] = ONE * supported
    out[A_FORWARD] = (advance(game, side, target) - advance(game, side, origin)) * (ONE // 2)
    out[A_NEARER] = nearer * (ONE // 2)
    out[A_SAME_STRIDE] = ONE * (claimed_reach(game, slot) == distance)
    out[A_CHASE] = (span(origin, suspect) - span(target, suspect)) * (ONE // 3)
    out[A_LONG] = ONE * (distance == 3)
    out[A_SHORT] = ONE * (distance == 1)
    out[27] = byte(survey.ranges[slot, distance])
    out[28] = (inset(game, origin) - inset(game, target)) * (ONE // 2)
    out[29] = rightward(game, survey) * ((target & 15) - (origin & 15)) * (ONE // 3)
    out[30] = (span(origin, king) - span(target, king)) * (ONE // 3)
    out[31] = (survey.to_goal[1 - side, origin] - survey.to_goal[1 - side, target]) * (ONE // 3)
    out[32] = ONE * (target == game.previous[slot])
    out[33] = 0 if supported else out[A_DANGER]
    if slot == survey.king or survey.guess[slot, KING] > 0.25:
        out[34] = byte(safest_step(game, survey, side, target))
    if victim != EMPTY:
        out[A_CAPTURE] = ONE
        out[A_ROYAL_VICTIM] = byte(2 * survey.guess[victim, KING])
        out[35] = out[A_DANGER]
    if lie:
        out[A_LIE] = ONE
        out[36] = out[27]
        out[37] = out[A_NEARER]
        out[38] = ONE * (steps == 1)
        out[39] = out[A_DANGER]
        out[40] = byte(2 * survey.map[target, ROYAL_PREY + distance - 1])
        out[41] = byte(survey.map[target, COVER + distance - 1])
    return quarry


@_inner
def _link(links: Ints, out: Bytes, row: int, action: int, actor: int, victim: int) -> None:
    links[row, ACTION], links[row, ACTOR] = action, actor
    links[row, VICTIM], links[row, QUARRY] = victim, NOBODY
    for feature in range(ACTION_FEATURES):
        out[row, feature] = 0


@_inner
def _encode_moves(game: Game, survey: Survey, slot: int, out: Bytes, links: Ints, row: int) -> int:
    origin = game.square[slot]
    for direction in range(game.directions):
        for distance in range(1, 4):
            target = origin + STEPS[direction] * distance
            if may_land(game, slot, target, distance):
                _link(links, out, row, origin << 8 | target, slot, game.board[target])
                links[row, QUARRY] = _encode_move(game, survey, slot, direction, distance, out[row])
                row += 1
            if game.board[target] != EMPTY:
                break
    return row


@_inner
def _encode_drops(game: Game, survey: Survey, slot: int, face: int, out: Bytes, links: Ints, row: int) -> int:
    for target in range(17, 17 * game.size + 1):
        if game.board[target] != EMPTY:
            continue
        _link(links, out, row, DROP << 16 | face << 8 | target, slot, NOBODY)
        danger = survey.map[target, DANGER]
        links[row, QUARRY] = _encode_landing(game, survey, target, face, danger, out[row])
        out[row, A_SUPPORT] = ONE * (survey.map[target, SUPPORT] > 0)
        out[row, 42] = ONE
        out[row, 43] = advance(game, game.turn, target) * (ONE // 8)
        out[row, 44] = span(target, game.square[survey.suspect]) * (ONE // 8)
        out[row, 45] = span(target, game.square[survey.king]) * (ONE // 8)
        out[row, 46] = inset(game, target) * (ONE // 4)
        row += 1
    return row


@_inner
def encode_actions(game: Game, survey: Survey, out: Bytes, links: Ints, row: int) -> int:
    """Write the legal actions from this row on, a doubt first, and return the next free row."""
    if game.doubtable != NOBODY:
        _link(links, out, row, DOUBT_ACTION, game.doubtable, NOBODY)
        row += 1
    face = 0
    for slot in range(2 * game.size):
        if game.penalty:
            if game.owner[slot] == 1 - game.turn and game.square[slot] != OFF_BOARD:
                _link(links, out, row, REMOVE << 16 | game.square[slot], slot, NOBODY)
                out[row, 47] = 2 * ONE
                row += 1
        elif game.owner[slot] == game.turn and game.square[slot] != OFF_BOARD:
            row = _encode_moves(game, survey, slot, out, links, row)
        elif game.owner[slot] == game.turn:
            face = next_face_in_hand(game, face)
            if face < 4:
                row = _encode_drops(game, survey, slot, face, out, links, row)
    return row
