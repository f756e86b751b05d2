"""What is good about an action, and what is wrong with one beside a better one.

Each finder yields facts with a weight, roughly the share of the game that hangs on them. Only
the weightiest are said.
"""

from collections.abc import Iterable, Iterator

from usoneko.games.doubt.coach import evidence
from usoneko.games.doubt.coach.facts import actions as facts
from usoneko.games.doubt.coach.facts.base import Fact
from usoneko.games.doubt.coach.reading import Board, Reading, faces_that_move
from usoneko.games.doubt.rules.actions import Action, Call, Drop, Move, Remove
from usoneko.games.doubt.rules.board import Square, squares
from usoneko.games.doubt.rules.options import KING

Found = Iterator[tuple[float, list[Fact]]]

_SAID = 2
_WORTH_A_SECOND_SENTENCE = 0.1
_PIECE = 0.3  # a piece's worth beside the king's
_REAL_THREAT = 15  # percent


def merits(reading: Reading, action: Action) -> list[Fact]:
    if wins_at_once(reading, action):
        return certain_win(reading, action)
    if isinstance(action, Remove):
        return _weightiest([*_penalty(reading, action), *_rescues(reading, action)])
    assert isinstance(action, Move | Drop)
    finders = (_strikes, _rescues, _defence, _race, _disguise, _footing)
    found = _weightiest(each for finder in finders for each in finder(reading, action))
    threat = reading.threats(action).get(reading.own[reading.king].id)
    if threat and threat.percent >= _REAL_THREAT:
        found.insert(0 if threat.percent >= 50 else len(found), facts.Endangers(str(action), threat))
    return found


def faults(reading: Reading, action: Action, better: Action) -> list[Fact]:
    """May be empty: some differences show only when the position is played out."""
    found = [*_dangers(reading, action, better)]
    if isinstance(action, Remove) and isinstance(better, Remove):
        gap = reading.kings[better.target] - reading.kings[action.target]
        found += [(gap / 100, [evidence.suspect(reading, action.target)])] if gap > 0 else []
    if isinstance(action, Move | Drop):
        found += [*_giveaways(reading, action), *_omissions(reading, action, better)]
    return _weightiest(found)


def wins_at_once(reading: Reading, action: Action) -> bool:
    goals = reading.view.goals(reading.seat)
    if isinstance(action, Move) and action.origin == reading.king and action.target in goals:
        return True
    return isinstance(action, Move | Remove) and reading.kings.get(action.target) == 100


def certain_win(reading: Reading, action: Action) -> list[Fact]:
    name, last = str(action), reading.view.last
    if action is Call.DOUBT and last:
        return [evidence.suspect(reading, last.target), facts.Wins(name, "doubt")]
    assert isinstance(action, Move | Remove)
    if reading.kings.get(action.target) == 100:
        return [evidence.suspect(reading, action.target), facts.Wins(name, "take")]
    return [facts.Wins(name, "goal" if action.target in reading.view.goals(reading.seat) else "walk")]


def looks(reading: Reading, move: Move) -> facts.Looks | None:
    """What a move that may be doubted gives away, or how it keeps a disguise."""
    view, name, distance = reading.view, str(move), move.distance
    lie, earlier = view.is_lie(move), evidence.moves_of(view, move.origin)
    if not _doubtable(reading, move):
        return None
    if reading.board[move.origin].shown:
        return facts.Looks(name, "face_up", distance) if lie else None
    if not set(faces_that_move(distance)) & set(view.unaccounted(reading.seat)):
        return facts.Looks(name, "counted", distance)
    if others := [each for each in earlier if each != distance]:
        return facts.Looks(name, "changed", distance, others[-1])
    return facts.Looks(name, "steady" if earlier else "first", distance) if lie else None


def is_open_lie(reading: Reading, action: Action) -> bool:
    found = looks(reading, action) if isinstance(action, Move) else None
    return found is not None and found.tell in ("face_up", "counted")


def _weightiest(found: Iterable[tuple[float, list[Fact]]]) -> list[Fact]:
    said: list[Fact] = []
    for weight, group in sorted(found, key=lambda each: -each[0]):
        if not said or (len(said) + len(group) <= _SAID and weight >= _WORTH_A_SECOND_SENTENCE):
            said += group
    return said


def _doubtable(reading: Reading, move: Move) -> bool:
    return move.target not in reading.board and move.target not in reading.view.goals(reading.seat)


def _worth(threat: facts.Threat | None) -> float:
    return 0 if threat is None else threat.percent / 100 * (2 if threat.face == KING else _PIECE)


def _known_face(reading: Reading, square: Square) -> str | None:
    return KING if reading.kings[square] == 100 else reading.board[square].face


def _attacked(reading: Reading, action: Move | Drop) -> list[Square]:
    board = reading.after(action)
    return [s for s in reading.reach(board, action.target) if s in board and board[s].seat != reading.seat]


def _penalty(reading: Reading, remove: Remove) -> Found:
    square, percent = remove.target, reading.kings[remove.target]
    moved = len(evidence.moves_of(reading.view, square)) > 1 and 0 < percent < 100
    clue = [evidence.distances(reading.view, square)] if moved else []
    yield percent / 100, [evidence.king_chance(reading, square), *clue]


def _strikes(reading: Reading, action: Move | Drop) -> Found:
    name, target = str(action), action.target
    if target in reading.kings:
        percent = reading.kings[target]
        yield 1 + percent / 100, [facts.Captures(name, str(target), _known_face(reading, target), percent)]
    if attacked := _attacked(reading, action):
        square = max(attacked, key=reading.kings.__getitem__)
        face, percent = _known_face(reading, square), reading.kings[square]
        yield 0.2 + percent / 100, [facts.Attacks(name, str(square), face, percent, str(target))]


def _rescues(reading: Reading, action: Action) -> Found:
    after = reading.threats(action)
    for piece, threat in reading.threats().items():
        if threat.percent < _REAL_THREAT or 2 * _worth(after.get(piece)) > _worth(threat):
            continue
        if not _still_attacked(reading, action, piece, threat):
            yield _worth(threat) - _worth(after.get(piece)), [facts.Saves(str(action), threat)]


def _still_attacked(reading: Reading, action: Action, piece: int, threat: facts.Threat) -> bool:
    board, attackers = reading.after(action), {each.square for each in threat.attackers}
    square = next(square for square, each in board.items() if each.id == piece)
    return any(
        str(origin) in attackers and set(faces_that_move(distance)) & set(reading.odds.faces(origin))
        for origin, distance in reading.lines(board, square)
    )


def _guarded(reading: Reading, board: Board) -> set[Square]:
    """Where an enemy king would be captured. An own piece does not stop it by standing there."""
    own = [square for square, piece in board.items() if piece.seat == reading.seat]
    return {square for origin in own for square in reading.reach(board, origin)}


def _gates(reading: Reading) -> set[Square]:
    """The squares from which the enemy king steps onto a goal."""
    return {s for s in squares(reading.view.options.size) if reading.goal(s, 1 - reading.seat)[0] == 1}


def _defence(reading: Reading, action: Move | Drop) -> Found:
    name, board = str(action), reading.after(action)
    new = set(reading.reach(board, action.target)) - _guarded(reading, reading.board)
    for square, percent in reading.kings.items():
        steps, goal = reading.goal(square, 1 - reading.seat)
        way = [s for s in new - {square, goal} if reading.steps(square, s) + reading.steps(s, goal) == steps]
        runner = evidence.runner(reading, square)
        if runner and way and square != action.target and percent >= evidence.LIKELY_KING / 2:
            guards = facts.Guards(name, runner.square, tuple(sorted(map(str, way))))
            yield 0.2 + runner.percent / 100, [runner, guards]
    if gates := sorted(map(str, new & _gates(reading))):
        yield 0.15, [facts.Guards(name, None, tuple(gates))]


def _king_steps(reading: Reading, action: Action) -> facts.KingSteps:
    king = action.target if isinstance(action, Move) and action.origin == reading.king else reading.king
    steps, goal = reading.goal(king, reading.seat)
    return facts.KingSteps(str(action), str(goal), reading.goal(reading.king, reading.seat)[0], steps)


def _race(reading: Reading, action: Move | Drop) -> Found:
    steps = _king_steps(reading, action)
    if steps.after < steps.before:
        yield 0.45, [steps]


def _disguise(reading: Reading, action: Move | Drop) -> Found:
    if not isinstance(action, Move) or not _doubtable(reading, action):
        return
    name, piece, found = str(action), reading.board[action.origin], looks(reading, action)
    lie, suspects = reading.view.is_lie(action), reading.king_suspects()
    if found and lie:
        # That the opponent can see a lie is no merit, but must not go unsaid.
        yield {"face_up": 2, "counted": 2, "changed": 0.01}.get(found.tell, 0.12), [found]
    if not lie and not piece.shown:
        yield 0.03, [facts.Stakes(name, piece.face or KING, lie=False)]
    nearer = reading.goal(action.target, reading.seat)[0] < reading.goal(action.origin, reading.seat)[0]
    kingly = {action.distance, *evidence.moves_of(reading.view, action.origin)} == {1}
    if nearer and kingly and piece.face != KING and action.origin in suspects:
        yield 0.14, [facts.PosesAsKing(name)]


def _footing(reading: Reading, action: Move | Drop) -> Found:
    name, target, board = str(action), action.target, reading.after(action)
    piece, threats = board[target], reading.threats(action)
    friends = [square for square, each in board.items() if each.seat == reading.seat and square != target]
    reach, guarded = reading.reach(board, target), _guarded(reading, reading.board)
    for square in friends:
        friend = board[square]
        if square in reach and square not in guarded and friend.face != KING and friend.id in threats:
            yield 0.16, [facts.Protects(name, str(target), str(square), friend.face or KING)]
        if target in reading.reach(board, square) and piece.face != KING:
            weight = 0.13 if piece.id in threats else 0.04
            yield weight, [facts.Protects(name, str(square), str(target), piece.face or KING)]
    covered = [str(square) for square in reach if square not in board]
    before = reading.reach(reading.board, action.origin) if isinstance(action, Move) else []
    if len(covered) > max(1, sum(square not in reading.board for square in before)):
        safe = piece.id not in threats and target not in reading.board
        yield 0.06, [facts.Covers(name, str(target), tuple(covered), safe)]


def _dangers(reading: Reading, action: Action, better: Action) -> Found:
    name, otherwise = str(action), {} if wins_at_once(reading, better) else reading.threats(better)
    for piece, threat in reading.threats(action).items():
        if (loss := _worth(threat) - _worth(otherwise.get(piece))) >= 0.03:
            yield loss, [facts.Endangers(name, threat)]
    for square in sorted({*reading.odds.unstoppable(name)} - {*reading.odds.unstoppable(str(better))}):
        yield 2 * reading.kings[square] / 100, [facts.LosesRace(name, str(square), reading.kings[square])]


def _giveaways(reading: Reading, action: Move | Drop) -> Found:
    if not isinstance(action, Move):
        return
    name, piece, found = str(action), reading.board[action.origin], looks(reading, action)
    royal, lie = piece.face == KING, reading.view.is_lie(action)
    stakes: list[Fact] = [facts.Stakes(name, piece.face or KING, lie=True)] if lie else []
    if found and found.tell in ("face_up", "counted"):
        yield 2 if royal else _PIECE, [found, *stakes]
    elif found and found.tell == "changed" and (lie or royal):
        yield (0.5 if lie else 0.15) if royal else 0.1, [found, *stakes]
    elif lie:
        yield 0.25 if royal else 0.04, stakes
    if royal and action.target in reading.kings and len(reading.king_suspects()) > 1:
        yield 0.3, [facts.ShowsKing(name)]


def _omissions(reading: Reading, action: Move | Drop, better: Action) -> Found:
    name, captures = str(action), action.target in reading.board
    if isinstance(better, Move) and better.target in reading.kings and not captures:
        yield _PIECE + reading.kings[better.target] / 100, [facts.PassesOver(name, str(better.target))]
    steps, otherwise = _king_steps(reading, action), _king_steps(reading, better)
    if steps.after > otherwise.after and steps.after >= steps.before:
        yield 0.09 * (steps.after - otherwise.after), [steps]
    kept = _gates(reading) & _guarded(reading, reading.board) & _guarded(reading, reading.after(better))
    if opened := sorted(map(str, kept - _guarded(reading, reading.after(action)))):
        yield 0.08, [facts.Unguards(name, tuple(opened))]
    if not captures and not _attacked(reading, action) and steps.after >= steps.before:
        yield 0.02, [facts.Idle(name)]
