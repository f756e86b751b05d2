"""A match as OpenSpiel wants it: a tree of numbered actions, in which chance is a player too."""

import json
import random
from dataclasses import dataclass
from typing import Any, Protocol

from usoneko.core.text import Json
from usoneko.core.views import to_data
from usoneko.games.turns import Turns


@dataclass(frozen=True)
class Node:
    """A node of a game without chance. A game that has chance overrides these methods."""

    turns: Turns

    @property
    def is_chance(self) -> bool:
        return False

    def chances(self) -> list[tuple[int, float]]:
        """At a chance node, each outcome and its probability."""
        return []

    def after(self, number: int) -> "Node":
        return Node(self.turns.after(number))

    def information_state(self, seat: int) -> str:
        view, placed = self.turns.known(seat)
        events = to_data([*view.events])
        return json.dumps({"seat": seat, "events": events, "placed": placed, "asked": bool(view.legal)})

    def observation_string(self, seat: int) -> str:
        view, placed = self.turns.known(seat)
        return json.dumps({**to_data(view.snapshot()), "placed": placed})

    def __str__(self) -> str:
        """Everything, face up."""
        turns = self.turns
        picture = turns.encoding.picture(to_data(turns.state.revealed()))
        return f"{picture}\nplaced {[*turns.placed]}" if turns.placed else picture

    def __deepcopy__(self, memo: object) -> "Node":
        return self  # immutable, and OpenSpiel deep-copies a state to clone it


class GameTree(Protocol):
    """A game's `research.tree` part."""

    PARAMETERS: Json  # those of its OpenSpiel game string, with their defaults
    MOST_PLAYERS: int
    CHANCE_OUTCOMES: tuple[str, ...]  # their names, by number

    def options(self, parameters: Json) -> Json:
        """The options of `usoneko.start` that the parameters stand for."""

    def root(self, state: Any) -> Node: ...
    def max_length(self, state: Any) -> int: ...
    def resample(self, root: Node, node: Any, seat: int, rng: random.Random) -> list[int]:
        """The way to another node that the seat cannot tell from this one, made from its view alone."""

    def search_options(self, view: Any) -> Json | None:
        """The options of the match that ISMCTS searches, or None where searching is of no use."""

    def search_history(self, root: Node, view: Any, rng: random.Random) -> list[int]:
        """The way from that match's root to a node that fits the view."""
