"""The referee's state: immutable, and all that there is to know about a match."""

from dataclasses import dataclass, field
from typing import Self

from usoneko.core.errors import IllegalAction
from usoneko.core.game import Outcome, Step
from usoneko.core.options import check_seat
from usoneko.core.text import Json, Text
from usoneko.core.trail import Trail
from usoneko.games.mahjong.rules import choices
from usoneko.games.mahjong.rules.actions import PASS, RON, Action, read_action
from usoneko.games.mahjong.rules.cards import Cards, name_of, names
from usoneko.games.mahjong.rules.notation import write_cards
from usoneko.games.mahjong.rules.options import Options
from usoneko.games.mahjong.rules.referee import Referee
from usoneko.games.mahjong.rules.table import Player, Table
from usoneko.games.mahjong.rules.table_parts import table_data
from usoneko.games.mahjong.rules.view import View


@dataclass(frozen=True, slots=True, repr=False)
class State:
    options: Options
    key: bytes = field(compare=False)  # a record holds the walls instead
    walls: tuple[Cards, ...]  # those dealt so far, and any more that were given
    table: Table
    players: tuple[Player, ...]
    asked: tuple[int, ...]  # for ron, and yet to answer
    claimed: tuple[int, ...]  # have said ron
    outcome: Outcome | None
    trails: tuple[Trail[Json], ...]  # by seat, and then the spectator's
    steps: Trail[Step]

    @classmethod
    def start(cls, key: bytes, options: Options, walls: tuple[Cards, ...]) -> Self:
        return cls._after(Referee.start(key, options, walls), (Trail(),) * (options.players + 1), Trail())

    @classmethod
    def _after(cls, referee: Referee, trails: tuple[Trail[Json], ...], steps: Trail[Step]) -> Self:
        return cls(
            referee.options,
            referee.key,
            referee.walls,
            referee.table,
            tuple(referee.players),
            referee.asked,
            referee.claimed,
            referee.outcome,
            tuple([trail.add(*news) for trail, news in zip(trails, referee.news, strict=True)]),
            steps,
        )

    @property
    def game(self) -> str:
        return "mahjong"

    @property
    def to_act(self) -> tuple[int, ...]:
        return (self.table.turn,) if self.table.phase == "turn" else self.asked

    @property
    def scores(self) -> tuple[int, ...]:
        return self.table.scores

    def legal(self, seat: int) -> tuple[Action, ...]:
        seat = check_seat(seat, self.options.players)
        if self.table.phase == "turn" and self.table.turn == seat:
            return choices.turn_actions(self.table, self.players[seat], self.options.house_rules)
        return (RON, PASS) if seat in self.asked else ()

    def apply(self, seat: int, action: object) -> Self:
        seat, action = check_seat(seat, self.options.players), read_action(action)
        if self.outcome:
            raise IllegalAction("match_over", Text("the match is over"))
        referee = Referee(
            self.key, self.options, self.walls, self.table, self.players, self.asked, self.claimed
        )
        if self.table.phase == "turn" and self.table.turn == seat:
            choices.check_turn(self.table, self.players[seat], action, self.options.house_rules)
            referee.take_turn(action)
        elif seat in self.asked and (action is RON or action is PASS):
            referee.answer(seat, action is RON)
        else:
            raise choices.out_of_turn(self.players[seat], action, seat in self.asked)
        return self._after(referee, self.trails, self.steps.add(Step(seat, str(action))))

    def view(self, seat: int | None) -> View:
        if seat is None:
            return View(None, self.options, self.table, None, (), self.outcome, self.trails[-1])
        legal, seat = self.legal(seat), int(seat)
        return View(
            seat, self.options, self.table, self.players[seat], legal, self.outcome, self.trails[seat]
        )

    def recorded_options(self) -> Json:
        return {**self.options.to_data(), "walls": [write_cards(wall) for wall in self.walls]}

    def revealed(self) -> Json:
        """A `view_format.Revealed`."""
        ura = self.walls[self.table.number - 1][-2] if self.options.house_rules.dora else None
        return {
            **self.view(None).snapshot(),
            **table_data(self.table, dict(enumerate(self.players))),
            "ura_indicator": name_of(ura),
            "waits": [names(player.waits) for player in self.players],
        }

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Half Mahjong, hand {self.table.number}, scores {self.scores}>"
