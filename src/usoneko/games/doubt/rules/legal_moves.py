"""Lists the legal actions. No list depends on a face that the player cannot see.

Every move that a piece could make on an empty board is a candidate, with one byte to describe it. Read as
one long integer, all the bytes are judged at once.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, compress

from usoneko.games.doubt.rules.actions import Action, Call, Drop, Move, Remove
from usoneko.games.doubt.rules.board import LONGEST_MOVE, Square, goals, rays, squares
from usoneko.games.doubt.rules.layout import CODES, Layout, layout_of, place_of
from usoneko.games.doubt.rules.options import MOST_PIECES
from usoneko.games.doubt.rules.position import Phase, Position
from usoneko.games.doubt.rules.setups import Setups

# The bits of a candidate's byte. A lie that ends on a goal is neither `_TRUE` nor `_LIE`.
_TAKEN, _BARRED, _TRUE, _LIE = 1, 2, 4, 8
_FRIEND, _ENEMY = _TAKEN | _BARRED, _TAKEN
_LEGAL = bytes(code in (_TRUE, _TRUE | _ENEMY, _LIE) for code in range(256))
_LYING = bytes(code == _LIE for code in range(256))
_DROPPING = bytes(0 if code else _TRUE for code in range(256))
_PLAIN = bytes([_TRUE])  # a legal action that is no move
# A ray has three candidates, and a piece on its first or second square bars those behind.
_MOST_RAYS = 8 * 2 * MOST_PIECES
_FIRST = int.from_bytes(bytes([_TAKEN, 0, 0]) * _MOST_RAYS, "little")
_FIRST_TWO = _FIRST | _FIRST << 8
_PLACES = tuple(range(MOST_PIECES**2))


@dataclass(frozen=True, slots=True)
class Slate:
    """Candidates that always come together, and their notation."""

    actions: Sequence[Action]
    texts: Sequence[str]

    @classmethod
    def of(cls, actions: Iterable[Action]) -> "Slate":
        listed = tuple(actions)
        return cls(listed, tuple(map(str, listed)))


@dataclass(slots=True)
class Listing:
    slates: Sequence[Slate]
    codes: bytes  # a byte for each candidate; none for set-ups, which are far too many to write out

    @classmethod
    def of(cls, actions: Iterable[Action]) -> "Listing":
        """Of legal actions that are no lies."""
        slate = Slate.of(actions)
        return cls([slate], _PLAIN * len(slate.actions))

    def actions(self) -> Sequence[Action]:
        if not self.codes:
            return self.slates[0].actions if self.slates else ()
        candidates = chain.from_iterable([slate.actions for slate in self.slates])
        return tuple(compress(candidates, self.codes.translate(_LEGAL)))

    def part(self) -> str:
        """Where there are candidates some are legal, or the game would be over."""
        if not self.codes:
            return '"legal":[],"lies":[]'
        texts: list[str] = []
        for slate in self.slates:
            texts += slate.texts
        legal = '","'.join(compress(texts, self.codes.translate(_LEGAL)))
        lies = '","'.join(compress(texts, self.codes.translate(_LYING)))
        return f'"legal":["{legal}"],"lies":["{lies}"]' if lies else f'"legal":["{legal}"],"lies":[]'


@dataclass(frozen=True, slots=True)
class _Side:
    """What a seat's turns have in common. The lists go by square, and the tables by a layout's codes."""

    slates: list[Slate]
    targets: list[bytes]  # of the candidates, as places in a layout
    truth: list[dict[int, bytes]]  # by the code of the piece that stands there
    own: bytes  # keeps this seat's codes, and clears the others
    cells: bytes  # tells friends from enemies


NOTHING = Listing((), b"")
_DOUBT = Slate.of([Call.DOUBT])


def legal_listing(position: Position, layout: Layout, seat: int) -> Listing:
    if position.phase is Phase.MOVE:
        return _turn(position, layout) if seat == position.turn else NOTHING
    if seat not in position.to_act:
        return NOTHING
    if position.phase is Phase.SETUP:
        return Listing([Slate(Setups(position.options.pieces), ())], b"")
    enemies = sorted(square for square, piece in position.board.items() if piece.seat != seat)
    return Listing.of(map(Remove, enemies))


def can_act(position: Position) -> bool:
    """Whether the player whose turn it is has any doubt, move or drop."""
    return position.can_doubt or True in _turn(position, layout_of(position)).codes.translate(_LEGAL)


def _turn(position: Position, layout: Layout) -> Listing:
    seat, size = position.turn, position.options.size
    side = _side(size, position.options.orthogonal, seat, seat == position.first)
    own = layout.translate(side.own)
    slates, targets, truth = [], b"", b""
    for place in compress(_PLACES, own):
        slates.append(side.slates[place])
        targets += side.targets[place]
        truth += side.truth[place][own[place]]
    found = int.from_bytes(targets.translate(layout).translate(side.cells), "little")
    barred = (found & _FIRST_TWO | (found & _FIRST) << 8) * _BARRED << 8
    codes = (found | barred | int.from_bytes(truth, "little")).to_bytes(len(truth), "little")
    if position.can_doubt:
        slates.insert(0, _DOUBT)
        codes = _PLAIN + codes
    if hand := position.hands[seat]:
        faces = sorted(set(hand))
        slates += [_drops(face, size) for face in faces]
        codes += layout[: size**2].translate(_DROPPING) * len(faces)
    return Listing(slates, codes)


@cache
def _side(size: int, orthogonal: bool, seat: int, is_first: bool) -> _Side:
    corners, codes = goals(size, is_first), CODES[seat]
    moves = [_moves(square, size, orthogonal) for square in squares(size)]

    def truth(origin: Square, reach: int) -> bytes:
        return bytes(
            0 if far > len(ray) else _TRUE if far == reach else 0 if ray[far - 1] in corners else _LIE
            for ray in rays(origin, size, orthogonal)
            for far in range(1, LONGEST_MOVE + 1)
        )

    own = bytes(code if code in codes.values() else 0 for code in range(256))
    return _Side(
        [slate for _, slate in moves],
        [bytes(place_of(square, size) for square in targets) for targets, _ in moves],
        [{code: truth(square, reach) for reach, code in codes.items()} for square in squares(size)],
        own,
        bytes(_FRIEND if own[code] else _ENEMY if code else 0 for code in range(256)),
    )


@cache
def _moves(origin: Square, size: int, orthogonal: bool) -> tuple[list[Square], Slate]:
    """A ray that the edge cuts short is filled up with its last square, which `truth` never allows."""
    lines = rays(origin, size, orthogonal)
    targets = [ray[min(far, len(ray) - 1)] for ray in lines for far in range(LONGEST_MOVE)]
    return targets, Slate.of(Move(origin, target) for target in targets)


@cache
def _drops(face: str, size: int) -> Slate:
    return Slate.of(Drop(face, square) for square in squares(size))
