"""The evidence about an enemy piece, gathered as the designer does: distances, counting and omissions."""

from usoneko.games.doubt.coach.facts.base import Fact
from usoneko.games.doubt.coach.facts.enemies import (
    Count,
    Distances,
    FaceUp,
    KingChance,
    LieChance,
    PassedCapture,
    Penalty,
    Runner,
)
from usoneko.games.doubt.coach.reading import Board, Reading, faces_that_move
from usoneko.games.doubt.rules.board import Square, home_rank, square_named
from usoneko.games.doubt.rules.events import Doubted, Dropped, Moved, Removed, by_game
from usoneko.games.doubt.rules.options import RANGES
from usoneko.games.doubt.rules.position import VisiblePiece
from usoneko.games.doubt.rules.view import View

LIKELY_KING = 20
_NEAR_GOAL = 4  # steps
_LIKELY_LIE = 35
_DISTANCES_QUOTED = 4


def lie_percent(reading: Reading) -> int:
    last = reading.view.last
    assert last is not None
    lying = "".join(face for face, reach in RANGES.items() if reach != last.distance)
    return reading.odds.percent({last.target: lying})


def about_last_move(reading: Reading) -> list[Fact]:
    """Why the move that may be doubted is a lie or true, how likely that is, and what a doubt risks."""
    last = reading.view.last
    assert last is not None
    square, piece, percent = last.target, reading.board[last.target], lie_percent(reading)
    chance, stakes = LieChance(str(square), percent), [penalty(reading)] if percent < 100 else []
    if piece.face:
        return [FaceUp(str(square), piece.face, last.distance), chance, *stakes]
    count, moves = _count(reading, square, last.distance), distances(reading.view, square)
    clues: list[Fact] = []
    if percent in (0, 100) and count.count in (0, count.hidden):
        clues = [count]
    elif percent < 100:
        changed, passed = len(set(moves.distances)) > 1, _passed_capture(reading, square, last.distance)
        suspicious = percent >= _LIKELY_LIE
        # A clue is quoted for the side that it supports, and a change of distance always.
        if changed or not suspicious:
            clues.append(moves)
        scarce = 2 * count.count < count.hidden
        if scarce == suspicious and (count.face_up or count.count == 1 or not (changed or passed)):
            clues.append(count)
        if passed and suspicious:
            clues.append(passed)
        clues = clues or [count]
    royal = (
        [king_chance(reading, square)] if last.distance > 1 and reading.kings[square] >= LIKELY_KING else []
    )
    return [*clues, chance, *royal, *stakes]


def penalty(reading: Reading) -> Penalty:
    return Penalty(tuple(map(str, reading.king_suspects())), reading.own[reading.king].shown)


def king_chance(reading: Reading, square: Square) -> Fact:
    if found := runner(reading, square):
        return found
    return suspect(reading, square)


def suspect(reading: Reading, square: Square) -> KingChance:
    percent = reading.kings[square]
    likeliest = percent == max(reading.kings.values())
    return KingChance(str(square), percent, reading.board[square].shown, likeliest)


def runner(reading: Reading, square: Square) -> Runner | None:
    steps, goal = reading.goal(square, 1 - reading.seat)
    if 0 < steps <= _NEAR_GOAL and reading.kings[square]:
        return Runner(str(square), str(goal), steps, reading.kings[square])
    return None


def moves_of(view: View, square: Square) -> list[int]:
    """Every distance that a piece has moved. The view's own list holds only the latest."""
    piece, events = view.board[square].id, by_game(view.events)[-1]
    return [event.distance for event in events if isinstance(event, Moved) and event.id == piece]


def distances(view: View, square: Square) -> Distances:
    """For a piece that has moved. Where its distances differ, the latest few that still show it."""
    moved = moves_of(view, square)
    if others := [index for index, distance in enumerate(moved) if distance != moved[-1]]:
        moved = moved[max(0, min(others[-1], len(moved) - _DISTANCES_QUOTED)) :]
    return Distances(str(square), tuple(moved))


def _count(reading: Reading, square: Square, distance: int) -> Count:
    faces, hidden = faces_that_move(distance), reading.view.unaccounted(1 - reading.seat)
    shown = [str(each) for each in reading.kings if (reading.board[each].face or "?") in faces]
    return Count(str(square), distance, sum(face in faces for face in hidden), len(hidden), tuple(shown))


def _passed_capture(reading: Reading, square: Square, distance: int) -> PassedCapture | None:
    """The latest turn on which the opponent captured nothing, though a piece of this range could have."""
    view, wanted, found = reading.view, reading.board[square].id, None
    board = dict(_opening(view))
    for event in by_game(view.events)[-1]:
        quiet = isinstance(event, Dropped) or (isinstance(event, Moved) and not event.captured)
        origin = next((each for each, piece in board.items() if piece.id == wanted), None)
        if quiet and origin and isinstance(event, Moved | Dropped) and event.seat != reading.seat:
            for target, far in reading.lines(board, origin):
                if far == distance and target in board and board[target].seat == reading.seat:
                    found = PassedCapture(str(square), str(origin), str(target), distance)
        match event:
            case Moved():
                board[square_named(event.target)] = board.pop(square_named(event.origin))
            case Dropped():
                board[square_named(event.target)] = _unknown(event.id, event.seat)
            case Doubted(lied=True) | Removed():
                del board[square_named(event.square)]
    return found


def _opening(view: View) -> Board:
    size = view.options.size
    return {
        Square(file, home_rank(size, seat == view.first)): _unknown(order * size + file, seat)
        for order, seat in enumerate((view.first, 1 - view.first))
        for file in range(size)
    }


def _unknown(id_: int, seat: int) -> VisiblePiece:
    return VisiblePiece(id_, seat, "", None, False, ())
