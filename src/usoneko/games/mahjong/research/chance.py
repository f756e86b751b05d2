"""Half Mahjong with its chance made explicit: before each hand, the wall is laid a card at a time."""

import json
from dataclasses import dataclass, replace

from usoneko.core.errors import IllegalAction
from usoneko.core.text import Text, excerpt
from usoneko.games.game_tree import Node
from usoneko.games.mahjong.rules.cards import COPIES, NAMES, Cards, kinds
from usoneko.games.mahjong.rules.referee import State
from usoneko.games.turns import Turns


@dataclass(frozen=True)
class WallNode(Node):
    """The referee deals as soon as a hand ends. That deal is thrown away, and made again on the new wall."""

    wall: Cards | None = None  # the cards so far, while a wall is being laid
    ending: tuple[State, int] | None = None  # the state and action that ended the previous hand

    @property
    def state(self) -> State:
        assert isinstance(self.turns.state, State)
        return self.turns.state

    @property
    def is_chance(self) -> bool:
        return self.wall is not None

    def chances(self) -> list[tuple[int, float]]:
        assert self.wall is not None
        cards = kinds(self.state.options.dragons)
        left = COPIES * len(cards) - len(self.wall)
        return [(card, copies / left) for card in cards if (copies := COPIES - self.wall.count(card))]

    def after(self, number: int) -> "WallNode":
        state = self.state
        if self.wall is None:
            node = WallNode(self.turns.after(number))
            dealt_again = len(node.state.walls) > len(state.walls)
            return WallNode(node.turns, (), (state, number)) if dealt_again else node
        cards = kinds(state.options.dragons)
        if number not in cards or self.wall.count(number) == COPIES:
            raise IllegalAction(
                "no_such_card", Text("card {number} is not left to deal", number=excerpt(number))
            )
        wall = (*self.wall, int(number))
        if len(wall) < COPIES * len(cards):
            return WallNode(self.turns, wall, self.ending)
        if self.ending is None:
            return WallNode(Turns(State.start(state.key, state.options, (wall,))))
        before, action = self.ending
        return WallNode(Turns(replace(before, walls=(*before.walls, wall))).after(action))

    def information_state(self, seat: int) -> str:
        if self.wall is None:
            return super().information_state(seat)
        events = json.loads(self.state.view(seat).to_json())["events"]
        thrown_away = max(index for index, event in enumerate(events) if event["type"] == "deal")
        return json.dumps({"seat": seat, "events": events[:thrown_away], "dealt": len(self.wall)})

    def observation_string(self, seat: int) -> str:
        return (
            super().observation_string(seat) if self.wall is None else json.dumps({"dealt": len(self.wall)})
        )

    def __str__(self) -> str:
        return (
            super().__str__()
            if self.wall is None
            else f"dealing {''.join(NAMES[card] for card in self.wall)}"
        )
