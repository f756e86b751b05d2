"""What one seat, or a spectator, may know of a match."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from usoneko.core.game import Outcome
from usoneko.core.parts import Parts, part, read_parts
from usoneko.core.text import Json
from usoneko.core.trail import Trail
from usoneko.games.doubt.rules.actions import Action, Move
from usoneko.games.doubt.rules.board import Square, goals, name
from usoneko.games.doubt.rules.legal_moves import Listing
from usoneko.games.doubt.rules.options import KING, RANGES, Options
from usoneko.games.doubt.rules.position import LastMove, Phase
from usoneko.games.doubt.rules.visible_pieces import SeenPiece, read_board

VERSION = 1


@dataclass(slots=True)
class View:
    seat: int | None
    options: Options
    number: int  # of the game in the match, from 1
    first: int
    phase: Phase
    ready: tuple[bool, ...]
    to_act: tuple[int, ...]
    listing: Listing
    pieces: str  # the part that `board` is read from
    shown: tuple[str, ...]  # by seat, the faces shown on the board
    hands: tuple[str | None, ...]  # None where secret
    hand_sizes: tuple[int, ...]
    lost: tuple[str, ...]
    last: LastMove | None
    moves: int
    quiet: int
    repeats: int
    scores: tuple[int, ...]
    outcome: Outcome | None
    events: Trail[Json]
    # Made on first use: a table, which makes two views for every action, needs neither.
    _legal: Sequence[Action] | None = field(default=None, init=False, repr=False, compare=False)
    _board: Mapping[Square, SeenPiece] | None = field(default=None, init=False, repr=False, compare=False)

    @property
    def legal(self) -> Sequence[Action]:
        if self._legal is None:
            self._legal = self.listing.actions()
        return self._legal

    @property
    def board(self) -> Mapping[Square, SeenPiece]:
        """In order of id."""
        if self._board is None:
            self._board = read_board(self.pieces)
        return self._board

    def goals(self, seat: int) -> tuple[Square, Square]:
        return goals(self.options.size, seat == self.first)

    def taken(self, seat: int) -> str:
        """Everything that has gone into a seat's hand."""
        return _taken(self.options.drops, self.lost[1 - seat])

    def unaccounted(self, seat: int) -> str:
        """The faces among a seat's unshown pieces and its hand, as anybody can work them out."""
        return _left_over(self.options.pieces + self.taken(seat), self.lost[seat] + self.shown[seat])

    def is_lie(self, action: Action) -> bool:
        """For one of this seat's own legal actions."""
        return isinstance(action, Move) and action.distance != RANGES[self.board[action.origin].face or KING]

    def snapshot(self) -> Json:
        fixed = {"version": VERSION, "game": "doubt", "seat": self.seat, "options": self.options.to_data()}
        return fixed | read_parts(self.parts())

    def parts(self) -> Parts:
        options, last = self.options, _last_move(self.last, self.phase)
        return (
            *_game_parts(options.size, self.number, self.first, self.scores, self.outcome),
            _phase_part(self.phase, self.ready, self.to_act),
            self.listing.part(),
            self.pieces,
            _faces_part(options.pieces, options.drops, self.lost, self.shown, self.hands, self.hand_sizes),
            f'"last":{last},"repeats":{self.repeats},"quiet":{self.quiet},"moves":{self.moves}',
        )

    def to_json(self) -> str:
        return json.dumps({**self.snapshot(), "events": [*self.events]})


def _last_move(last: LastMove | None, phase: Phase) -> str:
    if last is None:
        return "null"
    seat, id_, origin, target, distance, doubtable = last
    start = f'"{name(origin)}"' if origin else "null"
    return (
        f'{{"seat":{seat},"id":{id_},"from":{start},"to":"{name(target)}","distance":{distance},'
        f'"doubtable":{"true" if doubtable and phase is Phase.MOVE else "false"}}}'
    )


def _taken(drops: bool, lost_by_opponent: str) -> str:
    return lost_by_opponent.replace(KING, "") if drops else ""


@lru_cache(4096)
def _left_over(faces: str, known: str) -> str:
    for face in known:
        faces = faces.replace(face, "", 1)
    return "".join(sorted(faces))


@lru_cache(256)
def _game_parts(
    size: int, number: int, first: int, scores: tuple[int, ...], outcome: Outcome | None
) -> Parts:
    corners = [[*map(name, goals(size, seat == first))] for seat in (0, 1)]
    return (
        part({"size": size, "number": number, "first": first, "goals": corners}),
        part({"scores": scores, "outcome": outcome.to_data() if outcome else None}),
    )


@lru_cache(64)
def _phase_part(phase: Phase, ready: tuple[bool, ...], to_act: tuple[int, ...]) -> str:
    return part({"phase": phase.value, "ready": ready, "to_act": to_act})


@lru_cache(4096)
def _faces_part(
    pieces: str,
    drops: bool,
    lost: tuple[str, ...],
    shown: tuple[str, ...],
    hands: tuple[str | None, ...],
    hand_sizes: tuple[int, ...],
) -> str:
    taken = [_taken(drops, faces) for faces in reversed(lost)]
    return part(
        {
            "removed": [[*faces] for faces in lost],
            "hands": [
                {
                    "size": hand_sizes[seat],
                    "faces": None if hand is None else [*hand],
                    "taken": [*taken[seat]],
                }
                for seat, hand in enumerate(hands)
            ],
            "unaccounted": [[*_left_over(pieces + taken[seat], lost[seat] + shown[seat])] for seat in (0, 1)],
        }
    )
