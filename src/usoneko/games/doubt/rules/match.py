"""A match of one or more games: the state that `usoneko.start("doubt")` returns."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field, replace
from functools import lru_cache
from typing import ClassVar

from usoneko.core.game import Outcome, Step
from usoneko.core.options import check_seat
from usoneko.core.parts import read_parts
from usoneko.core.text import Json
from usoneko.core.trail import Trail
from usoneko.games.doubt.rules.actions import Action, parse
from usoneko.games.doubt.rules.legal_moves import NOTHING, legal_listing
from usoneko.games.doubt.rules.legality import check
from usoneko.games.doubt.rules.options import Options
from usoneko.games.doubt.rules.position import Position
from usoneko.games.doubt.rules.referee import play
from usoneko.games.doubt.rules.view import View
from usoneko.games.doubt.rules.visible_pieces import Sights, face_up

_SPECTATOR = 2  # its place among the viewers, after the seats
_Logs = tuple[Trail[Json], ...]  # by viewer
_parse = lru_cache(4096)(parse)


@dataclass(frozen=True, slots=True)
class Match:
    game: ClassVar[str] = "doubt"

    position: Position = field(repr=False)
    logs: _Logs = field(repr=False)
    number: int = 1
    scores: tuple[int, ...] = (0, 0)
    steps: Trail[Step] = field(default_factory=Trail, repr=False)
    lies: Trail[int] = field(default_factory=Trail, repr=False)  # this game's, as indices into the events
    earlier: InitVar[Sights | None] = None  # of the position one action before, to save work
    sights: Sights = field(init=False, repr=False, compare=False)

    def __post_init__(self, earlier: Sights | None) -> None:
        sights = earlier.after(self.position) if earlier else Sights.of(self.position)
        object.__setattr__(self, "sights", sights)

    @classmethod
    def begin(cls, options: Options) -> "Match":
        logs: _Logs = (Trail(), Trail(), Trail())
        return cls(
            Position(options, first=0, turn=0), _told(logs, {"type": "start", "number": 1, "first": 0})
        )

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.position.to_act

    @property
    def outcome(self) -> Outcome | None:
        return self.position.result  # any earlier game's position has been replaced

    def legal(self, seat: int) -> Sequence[Action]:
        return legal_listing(self.position, self.sights.layout, check_seat(seat, 2)).actions()

    def apply(self, seat: int, action: object) -> "Match":
        seat = check_seat(seat, 2)
        parsed = action if isinstance(action, Action) else _parse(str(action))
        check(self.position, seat, parsed)
        position, event, secret, lied = play(self.position, seat, parsed)
        after = Match(
            position,
            _told(self.logs, event, seat, secret) if event else self.logs,
            self.number,
            self.scores,
            self.steps.add(Step(seat, str(parsed))),
            self.lies.add(len(self.logs[0])) if lied else self.lies,
            self.sights,
        )
        return after._closed(position.result) if position.result else after

    def view(self, seat: int | None) -> View:
        if seat is not None:
            seat = check_seat(seat, 2)
        return self._view(seat, self.position.result is not None)

    def recorded_options(self) -> Json:
        return self.position.options.to_data()

    def revealed(self) -> Json:
        return self._view(None, all_open=True).snapshot()

    def _view(self, seat: int | None, all_open: bool) -> View:
        position, sights, viewer = self.position, self.sights, _SPECTATOR if seat is None else seat
        one, other = position.hands
        return View(
            seat,
            position.options,
            self.number,
            position.first,
            position.phase,
            position.ready,
            position.to_act,
            NOTHING if seat is None else legal_listing(position, sights.layout, seat),
            face_up(position) if all_open else sights.parts[viewer],
            sights.shown,
            (one if all_open or seat == 0 else None, other if all_open or seat == 1 else None),
            (len(one), len(other)),
            position.lost,
            position.last,
            position.moves,
            position.quiet,
            position.repeats,
            self.scores,
            position.result,
            self.logs[viewer],
        )

    def _closed(self, result: Outcome) -> "Match":
        """Scores the finished game, turns its pieces over, and begins the next unless the match is won."""
        position = self.position
        scores = tuple(score + (seat == result.winner) for seat, score in enumerate(self.scores))
        end = {
            "type": "end",
            "number": self.number,
            **result.to_data(),
            "scores": [*scores],
            **read_parts([face_up(position)]),
            "faces": {str(piece_id): face for piece_id, face in position.faces},
            "lies": [*self.lies],
        }
        logs = _told(self.logs, end)
        if max(scores) > position.options.best_of // 2:
            return replace(self, scores=scores, logs=logs)
        number, first = self.number + 1, 1 - position.first
        logs = _told(logs, {"type": "start", "number": number, "first": first})
        return Match(Position(position.options, first=first, turn=first), logs, number, scores, self.steps)


def _told(logs: _Logs, event: Json, seat: int | None = None, secret: Json | None = None) -> _Logs:
    """Every viewer gets the event, and `seat` alone its secret fields."""
    own = {**event, **secret} if secret else event
    return (
        logs[0].add(own if seat == 0 else event),
        logs[1].add(own if seat == 1 else event),
        logs[2].add(event),
    )
