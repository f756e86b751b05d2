"""Which actions are legal, and why the others are not. No answer depends on a face the player cannot see."""

from collections.abc import Sequence
from functools import cache

from usoneko.core.errors import IllegalAction
from usoneko.core.text import Text
from usoneko.doubt.actions import Action, Call, Drop, Move, Remove, Setup
from usoneko.doubt.board import LONGEST_MOVE, Square, rays, squares
from usoneko.doubt.options import KING, RANGES
from usoneko.doubt.position import Phase, Piece, Position
from usoneko.doubt.setups import Setups


def legal_actions(position: Position, seat: int) -> Sequence[Action]:
    if seat not in position.to_act:
        return ()
    if position.phase is Phase.SETUP:
        return Setups(position.options.pieces)
    if position.phase is Phase.PENALTY:
        return tuple(Remove(square) for square, piece in sorted(position.board.items()) if piece.seat != seat)
    return _turn_actions(position)


def can_act(position: Position) -> bool:
    """Whether the player whose turn it is has any doubt, move or drop."""
    return position.can_doubt or bool(_turn_actions(position))


def _turn_actions(position: Position) -> tuple[Action, ...]:
    board, seat, size = position.board, position.turn, position.options.size
    # A place is a square's index in `squares`, and much quicker to look up.
    owners: list[int | None] = [None] * size**2
    own = []
    for (file, rank), piece in board.items():
        owners[place := file * size + rank] = piece.seat
        if piece.seat == seat:
            own.append((place, RANGES[piece.face]))
    own_goals = [file * size + rank for file, rank in position.goals(seat)]
    moves_from = _moves(size, position.options.orthogonal)
    actions: list[Action] = [Call.DOUBT] if position.can_doubt else []
    for origin, reach in sorted(own):
        for ray in moves_from[origin]:
            for target, distance, move in ray:
                if owners[target] is not None:
                    if distance == reach and owners[target] != seat:
                        actions.append(move)
                    break
                if target not in own_goals or distance == reach:
                    actions.append(move)
    for face in sorted(set(position.hands[seat])):
        actions += [drop for drop in _drops_of(face, size) if drop.target not in board]
    return tuple(actions)


@cache
def _moves(size: int, orthogonal: bool) -> list[list[list[tuple[int, int, Move]]]]:
    """From each place, along each ray: the place reached, its distance, and the move."""
    return [
        [
            [(to.file * size + to.rank, distance, Move(origin, to)) for distance, to in enumerate(ray, 1)]
            for ray in rays(origin, size, orthogonal)
        ]
        for origin in squares(size)
    ]


@cache
def _drops_of(face: str, size: int) -> tuple[Drop, ...]:
    return tuple(Drop(face, square) for square in squares(size))


def check(position: Position, seat: int, action: Action) -> None:
    """Raises IllegalAction, with the cause, unless the action may be played."""
    if position.phase is Phase.OVER:
        raise IllegalAction("match_over", Text("the match is over"))
    if action in (Call.RESIGN, Call.TIMEOUT):
        return
    if isinstance(action, Setup):
        _check_setup(position, seat, action)
    elif position.phase is Phase.SETUP:
        raise IllegalAction("setup_first", Text("both players must set up their pieces first"))
    elif seat != position.turn:
        raise IllegalAction("not_your_turn", Text("it is not your turn"))
    elif isinstance(action, Remove):
        _check_penalty(position, action)
    elif position.phase is Phase.PENALTY:
        raise IllegalAction("penalty_first", Text("the doubt was wrong: first pick an enemy piece to remove"))
    elif isinstance(action, Move):
        _check_move(position, action)
    elif isinstance(action, Drop):
        _check_drop(position, action)
    elif not position.can_doubt:
        raise IllegalAction("nothing_to_doubt", _why_no_doubt(position))


def _check_setup(position: Position, seat: int, setup: Setup) -> None:
    if position.ready[seat]:
        raise IllegalAction("already_set_up", Text("your pieces are already set up"))
    if setup not in Setups(position.options.pieces):
        text = Text("a set-up must use exactly the pieces {pieces}", pieces=position.options.pieces)
        raise IllegalAction("wrong_pieces", text)


def _check_penalty(position: Position, remove: Remove) -> None:
    if position.phase is not Phase.PENALTY:
        raise IllegalAction("no_penalty", Text("a piece is picked for removal only after a wrong doubt"))
    if _piece_on(position, remove.target).seat == position.turn:
        raise IllegalAction("own_piece", Text("pick one of the opponent's pieces, not your own"))


def _check_move(position: Position, move: Move) -> None:
    piece = _piece_on(position, move.origin)
    if piece.seat != position.turn:
        raise IllegalAction("not_your_piece", Text("the piece on {square} is not yours", square=move.origin))
    _check_path(position, move)
    other = position.board.get(move.target)
    if other and other.seat == piece.seat:
        raise IllegalAction("own_piece", Text("your own piece stands on {square}", square=move.target))
    if move.distance == RANGES[piece.face]:
        return
    what = Text("the king, which moves 1") if piece.face == KING else Text("a {face}", face=piece.face)
    if other:
        text = Text("a capture must be a true move: this piece is {what}", what=what)
        raise IllegalAction("lying_capture", text)
    if move.target in position.goals(piece.seat):
        text = Text("a move onto your goal must be true: this piece is {what}", what=what)
        raise IllegalAction("lying_goal", text)


def _check_path(position: Position, move: Move) -> None:
    _check_square(position, move.target)
    across, up = abs(move.target.file - move.origin.file), abs(move.target.rank - move.origin.rank)
    if across and up and across != up:
        raise IllegalAction("not_straight", Text("a piece moves in a straight line"))
    if across and up and position.options.orthogonal:
        raise IllegalAction("diagonal", Text("this match is played without diagonal moves"))
    if not 1 <= move.distance <= LONGEST_MOVE:
        raise IllegalAction("bad_distance", Text("a piece moves 1, 2 or 3 squares, even when it lies"))
    for square in _passed(move.origin, move.target):
        if square in position.board:
            text = Text("a piece cannot pass over another: {square} is in the way", square=square)
            raise IllegalAction("blocked", text)


@cache
def _passed(origin: Square, target: Square) -> tuple[Square, ...]:
    """The squares between two that are in line."""
    steps = origin.distance(target)
    across, up = (target.file - origin.file) // steps, (target.rank - origin.rank) // steps
    return tuple(Square(origin.file + across * n, origin.rank + up * n) for n in range(1, steps))


def _check_drop(position: Position, drop: Drop) -> None:
    if not position.options.drops:
        raise IllegalAction("no_drops", Text("this match is played without drops"))
    if drop.face not in position.hands[position.turn]:
        raise IllegalAction("not_in_hand", Text("you have no {face} in your hand", face=drop.face))
    _check_square(position, drop.target)
    if drop.target in position.board:
        raise IllegalAction(
            "occupied", Text("a drop needs an empty square: {square} is taken", square=drop.target)
        )


def _why_no_doubt(position: Position) -> Text:
    last = position.last
    if last is None:
        return Text("there is no move to doubt yet")
    if last.origin is None:
        return Text("a drop cannot be doubted")
    return Text("the last move cannot be doubted: its piece has just been shown")


def _check_square(position: Position, square: Square) -> None:
    if not square.is_on(position.options.size):
        raise IllegalAction("off_board", Text("{square} is not on the board", square=square))


def _piece_on(position: Position, square: Square) -> Piece:
    _check_square(position, square)
    if square not in position.board:
        raise IllegalAction("empty_square", Text("there is no piece on {square}", square=square))
    return position.board[square]
