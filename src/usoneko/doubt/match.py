"""A match of one or more games: the state that `usoneko.start("doubt")` returns."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import ClassVar

from usoneko.core.game import Outcome, Step
from usoneko.core.options import check_seat
from usoneko.core.text import Json
from usoneko.core.trail import Trail
from usoneko.doubt.actions import Action, parse
from usoneko.doubt.legality import check, legal_actions
from usoneko.doubt.options import Options
from usoneko.doubt.position import Position
from usoneko.doubt.rules import play
from usoneko.doubt.view import View, pieces_data, seen_board

_VIEWERS = (0, 1, None)
_BOTH = (0, 1)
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

    @classmethod
    def begin(cls, options: Options) -> "Match":
        logs: _Logs = tuple(Trail() for _ in _VIEWERS)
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
        return legal_actions(self.position, check_seat(seat, 2))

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
        )
        return after._closed(position.result) if position.result else after

    def view(self, seat: int | None) -> View:
        if seat is not None:
            seat = check_seat(seat, 2)
        return self._view(seat, _BOTH if self.outcome else (seat,))

    def recorded_options(self) -> Json:
        return self.position.options.to_data()

    def revealed(self) -> Json:
        return self._view(None, _BOTH).snapshot()

    def _view(self, seat: int | None, open_seats: Collection[int | None]) -> View:
        position = self.position
        return View(
            seat=seat,
            options=position.options,
            number=self.number,
            first=position.first,
            phase=position.phase,
            ready=position.ready,
            to_act=position.to_act,
            legal=() if seat is None else legal_actions(position, seat),
            board=seen_board(position, open_seats),
            hands=tuple(position.hands[owner] if owner in open_seats else None for owner in _BOTH),
            hand_sizes=tuple(map(len, position.hands)),
            lost=position.lost,
            last=position.last,
            moves=position.moves,
            quiet=position.quiet,
            repeats=position.repeats,
            scores=self.scores,
            outcome=self.outcome,
            events=self.logs[_VIEWERS.index(seat)],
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
            "pieces": pieces_data(seen_board(position, _BOTH)),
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
    return tuple(
        log.add({**event, **secret} if secret and viewer == seat else event)
        for viewer, log in zip(_VIEWERS, logs, strict=True)
    )
