"""Many matches stepped at once by compiled code, in encoding 0. See docs/research.md."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from usoneko.core.errors import IllegalAction, OptionError
from usoneko.core.game import State
from usoneko.core.options import one_of, plain
from usoneko.core.text import Text, excerpt
from usoneko.games import registry
from usoneko.games.turns import Turns

__all__ = ["env"]


class Step(NamedTuple):
    """Each array has a row for every match, and is new, so it may be kept."""

    observation: NDArray[np.float32]  # of the seat that is to act
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int64]
    rewards: NDArray[np.float32]  # by seat, for the episode that has just ended
    done: NDArray[np.bool_]  # where True, the first three belong to the next episode


class Batch(Protocol):
    """What `Batch(count, **options)` makes in a game's `research.batch` part."""

    @property
    def start(self) -> State:
        """A new match with the same options, which gives the arrays their shapes."""

    def reset(self, seeds: NDArray[np.uint64]) -> None: ...
    def play(self, actions: NDArray[np.int64], rewards: NDArray[np.float32], done: NDArray[np.bool_]) -> int:
        """Returns -1, or the first match whose action is not legal, and then nothing has changed."""

    def observe(
        self, observation: NDArray[np.float32], mask: NDArray[np.int8], seat: NDArray[np.int64]
    ) -> None:
        """Fills all three. The mask comes as zeros."""


class Env:
    def __init__(self, game: str, count: int, options: dict[str, Any]) -> None:
        self._rng = np.random.default_rng(options.pop("seed", None))
        self._batch: Batch = registry.part(game, "research.batch").Batch(count, **options)
        encoding, view = Turns(self._batch.start).encoding, self._batch.start.view(0)
        self.count, self.players = count, len(self._batch.start.scores)
        self.observation_shape, self.action_count = encoding.shape(view), encoding.action_count(view)
        self.reset()

    def reset(self, seed: int | None = None) -> Step:
        """Begins every match anew. A seed also decides all later episodes."""
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._batch.reset(self._rng.integers(2**64, size=self.count, dtype=np.uint64))
        step = self._blank()
        self._batch.observe(*step[:3])
        return step

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action in each match. If any is masked, raises IllegalAction and plays none."""
        numbers = np.asarray(actions)
        if numbers.shape != (self.count,) or numbers.dtype.kind not in "iu":
            text = Text(
                "a step takes {count} whole numbers, one for each match, not {kind} of shape {shape}",
                count=self.count,
                kind=str(numbers.dtype),
                shape=str(numbers.shape),
            )
            raise OptionError("bad_option", text)
        step = self._blank()
        if (refused := self._batch.play(numbers.astype(np.int64), step.rewards, step.done)) >= 0:
            text = Text(
                "action {number} is not legal in match {match}; see the action mask",
                number=int(numbers[refused]),
                match=refused,
            )
            raise IllegalAction("masked_action", text)
        self._batch.observe(*step[:3])
        return step

    def _blank(self) -> Step:
        return Step(
            np.empty((self.count, *self.observation_shape), np.float32),
            np.zeros((self.count, self.action_count), np.int8),
            np.empty(self.count, np.int64),
            np.zeros((self.count, self.players), np.float32),
            np.zeros(self.count, np.bool_),
        )


def env(game: str, count: int, *, version: int = 0, **options: Any) -> Env:
    """`count` matches with the options of `usoneko.start`. Mahjong also takes `one_hand=True`."""
    one_of("version", version, [0])
    count = plain(count)
    if type(count) is not int or count < 1:
        text = Text("count must be a whole number, 1 or more, not “{value}”", value=excerpt(count))
        raise OptionError("bad_option", text)
    return Env(game, count, options)
