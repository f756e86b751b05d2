"""A match as the research libraries want it: one seat at a time, choosing a number."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, SupportsIndex, cast

import numpy as np
from numpy.typing import NDArray

from usoneko.core.errors import IllegalAction
from usoneko.core.game import Action, State, View
from usoneko.core.text import Json, Text, excerpt
from usoneko.games import registry

Placed = tuple[int, ...]


class Encoding(Protocol):
    """A game's `research.encoding` part. A seat is given only its view and its own unfinished choices."""

    def action_count(self, view: Any) -> int: ...
    def shape(self, view: Any) -> tuple[int, ...]: ...
    def legal(self, view: Any, placed: Placed) -> list[int]: ...
    def name(self, view: Any, number: int) -> str: ...
    def observe(self, view: Any, placed: Placed) -> NDArray[np.float32]: ...
    def next_seat(self, state: Any) -> int: ...
    def action(self, view: Any, chosen: Placed) -> Action | None: ...
    def play(self, state: Any, seat: int, action: Any) -> State: ...
    def returns(self, state: Any) -> list[float]: ...
    def picture(self, snapshot: Json) -> str: ...


def encoding_of(game: str) -> Encoding:
    return cast(Encoding, registry.part(game, "research.encoding"))


def check_legal(number: SupportsIndex, legal: list[int]) -> int:
    if number not in legal:
        text = Text("action {number} is not legal now; see the action mask", number=excerpt(number))
        raise IllegalAction("masked_action", text)
    return int(number)


@dataclass(frozen=True)
class Turns:
    state: State
    placed: Placed = ()  # the acting seat's set-up so far

    @property
    def encoding(self) -> Encoding:
        return encoding_of(self.state.game)

    @cached_property
    def seat(self) -> int | None:
        return self.encoding.next_seat(self.state) if self.state.to_act else None

    @cached_property
    def _acting_view(self) -> View:
        return self.state.view(self.seat)

    @cached_property
    def legal(self) -> list[int]:
        return self.encoding.legal(self._acting_view, self.placed)

    def known(self, seat: int) -> tuple[View, Placed]:
        """Everything that a seat knows."""
        return (self._acting_view, self.placed) if seat == self.seat else (self.state.view(seat), ())

    def after(self, number: int) -> "Turns":
        chosen = (*self.placed, check_legal(number, self.legal))
        if (action := self.encoding.action(self._acting_view, chosen)) is None:
            return Turns(self.state, chosen)
        assert self.seat is not None
        return Turns(self.encoding.play(self.state, self.seat, action))

    def returns(self) -> list[float]:
        return self.encoding.returns(self.state) if self.state.outcome else [0.0] * len(self.state.scores)

    def observation(self, seat: int) -> NDArray[np.float32]:
        return self.encoding.observe(*self.known(seat))
