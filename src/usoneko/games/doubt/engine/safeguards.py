"""Takes from the network's policy what the shown faces refute: a sure wrong doubt, and an open lie."""

from usoneko.core.jit import inner, jit
from usoneko.games.doubt.engine.kernel import reach, span
from usoneko.games.doubt.engine.layout import DOUBT_ACTION, KING, MOVE, Floats, Game, Games, Ints
from usoneko.games.doubt.engine.network.features import ACTION


@inner
def _may_have(game: Game, slot: int, face: int) -> bool:
    if game.shown[slot]:
        return bool(game.face[slot] == face)
    if face == KING and game.not_king[slot]:
        return False
    return bool(game.unseen[game.owner[slot], game.dropped[slot], face] > 0)


@inner
def _may_have_lied(game: Game) -> bool:
    may = False
    for face in range(4):
        may |= _may_have(game, game.doubtable, face) and reach(face) != game.distance
    return may


@inner
def _is_open_lie(game: Game, action: int) -> bool:
    """A lie with a face-up piece, which the opponent can doubt at no risk."""
    if action >> 16 != MOVE:
        return False
    origin, target = action >> 8 & 255, action & 255
    slot = game.board[origin]
    return bool(game.shown[slot] and span(origin, target) != reach(game.face[slot]))


@jit
def safeguard(games: Games, which: Ints, links: Ints, starts: Ints, weights: Floats) -> None:
    """Changes `weights`. A refuted action stays where nothing else is left."""
    for position, index in enumerate(which):
        game, first, stop = games[index], starts[position], starts[position + 1]
        trust = 1.0
        if links[first, ACTION] == DOUBT_ACTION and stop > first + 1:
            weights[first] *= _may_have_lied(game)
            trust -= weights[first]
            first += 1
        sound = 0.0
        for row in range(first, stop):
            weights[row] = max(weights[row], 1e-30)
            sound += 0.0 if _is_open_lie(game, links[row, ACTION]) else weights[row]
        for row in range(first, stop):
            if not sound:
                weights[row] = trust / (stop - first)
            else:
                weights[row] = (
                    0.0 if _is_open_lie(game, links[row, ACTION]) else trust * (weights[row] / sound)
                )
