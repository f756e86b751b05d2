"""What a legal action does to a game."""

from typing import NamedTuple, TypeVar

from usoneko.core.game import Outcome
from usoneko.core.text import Json
from usoneko.games.doubt.rules.actions import Action, Call, Drop, Move, Remove, Setup
from usoneko.games.doubt.rules.board import Square, home_rank, name, square_at
from usoneko.games.doubt.rules.legal_moves import can_act
from usoneko.games.doubt.rules.limits import MOVE_LIMIT, QUIET_LIMIT, REPETITION_LIMIT
from usoneko.games.doubt.rules.options import KING, RANGES
from usoneko.games.doubt.rules.position import LastMove, Phase, Piece, Position, Reason

_DISTANCES_KEPT = 12  # the events have them all; a snapshot must not grow with the game

T = TypeVar("T")


class Played(NamedTuple):
    position: Position
    event: Json | None = None  # as everybody sees it
    secret: Json | None = None  # the fields of the event that only the acting seat sees
    lied: bool = False


def play(position: Position, seat: int, action: Action) -> Played:
    """The action must have passed `legality.check`."""
    match action:
        case Move():
            return _move(position, action)
        case Drop():
            return _drop(position, action)
        case Setup():
            return _set_up(position, seat, action)
        case Remove():
            return _take_penalty(position, action)
        case Call.DOUBT:
            return _doubt(position)
        case Call.RESIGN:
            return Played(_won(position, 1 - seat, Reason.RESIGNED))
        case Call.TIMEOUT:
            return Played(_won(position, 1 - seat, Reason.TIMEOUT))


def _set_up(position: Position, seat: int, setup: Setup) -> Played:
    size, is_first = position.options.size, seat == position.first
    rank, first_id = home_rank(size, is_first), 0 if is_first else size
    row = {square_at(file, rank): Piece(first_id + file, seat, face) for file, face in enumerate(setup.faces)}
    ready = _with(position.ready, seat, True)
    after = position._replace(
        board={**position.board, **row},
        faces=tuple(sorted((*position.faces, *enumerate(setup.faces, first_id)))),
        ready=ready,
        phase=Phase.MOVE if all(ready) else Phase.SETUP,
    )
    return Played(after, {"type": "setup", "seat": seat, "faces": None}, {"faces": setup.faces})


def _move(position: Position, move: Move) -> Played:
    seat, origin, target, distance = position.turn, move.origin, move.target, move.distance
    piece, victim = position.board[origin], position.board.get(target)
    on_goal = target in position.goals(seat)
    shows = on_goal or victim is not None

    after = _without(position, target) if victim else position
    board = {**after.board}
    del board[origin]
    distances = (*piece.distances, distance)[-_DISTANCES_KEPT:]
    board[target] = Piece(piece.id, seat, piece.face, piece.shown or shows, distances)
    after = after._replace(
        board=board,
        turn=1 - seat,
        last=LastMove(seat, piece.id, origin, target, distance, doubtable=not shows),
        moves=position.moves + 1,
        quiet=0 if victim else position.quiet + 1,
    )
    if victim and victim.face == KING:
        after = _won(after, seat, Reason.KING_CAPTURED)
    elif on_goal and piece.face == KING:
        after = _won(after, seat, Reason.GOAL)
    else:
        after = _judged(after, seat)
    event = {
        "type": "move",
        "seat": seat,
        "id": piece.id,
        "from": name(origin),
        "to": name(target),
        "distance": distance,
        "face": piece.face if shows else None,
        "captured": {"id": victim.id, "face": victim.face} if victim else None,
    }
    return Played(after, event, lied=distance != RANGES[piece.face])


def _drop(position: Position, drop: Drop) -> Played:
    seat = position.turn
    piece = Piece(len(position.faces), seat, drop.face)
    after = position._replace(
        board={**position.board, drop.target: piece},
        hands=_with(position.hands, seat, position.hands[seat].replace(drop.face, "", 1)),
        faces=(*position.faces, (piece.id, piece.face)),
        turn=1 - seat,
        last=LastMove(seat, piece.id, None, drop.target, 0, doubtable=False),
        moves=position.moves + 1,
        quiet=position.quiet + 1,
    )
    event = {"type": "drop", "seat": seat, "id": piece.id, "to": str(drop.target), "face": None}
    return Played(_judged(after, seat), event, {"face": drop.face})


def _doubt(position: Position) -> Played:
    seat, last = position.turn, position.last
    assert last is not None
    piece = position.board[last.target]
    lied = last.distance != RANGES[piece.face]
    after = position._replace(last=last._replace(doubtable=False))
    if not lied:
        board = {**after.board, last.target: piece._replace(shown=True)}
        after = after._replace(board=board, phase=Phase.PENALTY, turn=piece.seat)
    elif piece.face == KING:
        after = _won(_without(after, last.target), seat, Reason.KING_DOUBTED)
    else:
        after = _unless_stuck(_without(after, last.target))
    event = {
        "type": "doubt",
        "seat": seat,
        **_shown(piece, last.target),
        "distance": last.distance,
        "lied": lied,
    }
    return Played(after, event)


def _take_penalty(position: Position, remove: Remove) -> Played:
    seat, piece = position.turn, position.board[remove.target]
    after = _without(position, remove.target)._replace(phase=Phase.MOVE, turn=piece.seat)
    after = _won(after, seat, Reason.KING_REMOVED) if piece.face == KING else _unless_stuck(after)
    return Played(after, {"type": "remove", "seat": seat, **_shown(piece, remove.target)})


def _without(position: Position, square: Square) -> Position:
    """A removal, by capture, doubt or penalty alike."""
    board = dict(position.board)
    piece = board.pop(square)
    hands, taker = position.hands, 1 - piece.seat
    if position.options.drops and piece.face != KING:
        hands = _with(hands, taker, "".join(sorted(hands[taker] + piece.face)))
    lost = _with(position.lost, piece.seat, position.lost[piece.seat] + piece.face)
    return position._replace(board=board, hands=hands, lost=lost, quiet=0, judged=(), repeats=0)


def _judged(position: Position, mover: int) -> Position:
    """Undecidable games are judged only after a first player's move that did not end the game otherwise."""
    position = _unless_stuck(position)
    if position.result or mover != position.first:
        return position
    layout = tuple(sorted(position.board, key=position.board.__getitem__))  # the squares, in order of id
    judged = (*position.judged, layout)
    position = position._replace(judged=judged, repeats=judged.count(layout))
    if position.repeats >= REPETITION_LIMIT:
        return _won(position, 1 - mover, Reason.REPETITION)
    if position.quiet >= QUIET_LIMIT or position.moves >= MOVE_LIMIT:
        return _won(position, 1 - mover, Reason.NO_PROGRESS)
    return position


def _unless_stuck(position: Position) -> Position:
    if not can_act(position):
        return _won(position, 1 - position.turn, Reason.NO_MOVES)
    return position


def _won(position: Position, winner: int, reason: Reason) -> Position:
    return position._replace(phase=Phase.OVER, result=Outcome(winner, reason))


def _shown(piece: Piece, square: Square) -> Json:
    return {"id": piece.id, "square": str(square), "face": piece.face}


def _with(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (value, by_seat[1]) if seat == 0 else (by_seat[0], value)
