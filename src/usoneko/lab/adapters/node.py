"""A match with its chance made explicit: before each hand of mahjong, the wall is laid a card at a time."""

import json
from dataclasses import dataclass, replace

from usoneko.core.errors import IllegalAction
from usoneko.core.text import Text, excerpt
from usoneko.games.mahjong.rules.cards import COPIES, Cards, kinds
from usoneko.games.mahjong.rules.state import State
from usoneko.lab.adapters.turns import Turns


@dataclass(frozen=True, slots=True)
class Node:
    """The referee deals as soon as a hand ends. That deal is thrown away, and made again on the new wall."""

    turns: Turns
    wall: Cards | None = None  # the cards so far, while a wall is being laid
    ending: tuple[State, int] | None = None  # the state and action that ended the previous hand

    @classmethod
    def first(cls, turns: Turns) -> "Node":
        return cls(turns, () if isinstance(turns.state, State) else None)

    def chances(self) -> list[tuple[int, float]]:
        state, wall = self.turns.state, self.wall
        assert isinstance(state, State) and wall is not None
        cards = kinds(state.options.dragons)
        left = COPIES * len(cards) - len(wall)
        return [(card, copies / left) for card in cards if (copies := COPIES - wall.count(card))]

    def after(self, number: int) -> "Node":
        state = self.turns.state
        if not isinstance(state, State):
            return Node(self.turns.after(number))
        if self.wall is None:
            turns = self.turns.after(number)
            assert isinstance(turns.state, State)
            return (
                Node(turns, (), (state, number)) if len(turns.state.walls) > len(state.walls) else Node(turns)
            )
        cards = kinds(state.options.dragons)
        if number not in cards or self.wall.count(number) == COPIES:
            raise IllegalAction(
                "no_such_card", Text("card {number} is not left to deal", number=excerpt(number))
            )
        wall = (*self.wall, int(number))
        if len(wall) < COPIES * len(cards):
            return Node(self.turns, wall, self.ending)
        if self.ending is None:
            return Node(Turns(State.start(state.key, state.options, (wall,))))
        before, action = self.ending
        return Node(Turns(replace(before, walls=(*before.walls, wall))).after(action))

    def information_state(self, seat: int) -> str:
        view, placed = self.turns.known(seat)
        events = [*view.events]
        if self.wall is None:
            return json.dumps({"seat": seat, "events": events, "placed": placed, "asked": bool(view.legal)})
        thrown_away = max(index for index, event in enumerate(events) if event["type"] == "deal")
        return json.dumps({"seat": seat, "events": events[:thrown_away], "dealt": len(self.wall)})

    def observation_string(self, seat: int) -> str:
        if self.wall is not None:
            return json.dumps({"dealt": len(self.wall)})
        view, placed = self.turns.known(seat)
        return json.dumps({**view.snapshot(), "placed": placed})

    def __deepcopy__(self, memo: object) -> "Node":
        return self  # immutable, and OpenSpiel deep-copies a state to clone it
