"""From a view to an observation, and from a number to an action, in encoding 0. See docs/research.md."""

from collections.abc import Callable
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from usoneko.core.errors import IllegalAction
from usoneko.core.game import Action, View
from usoneko.core.text import Text
from usoneko.games.turns import Encoding, Placed, check_legal, encoding_of

__all__ = ["act", "action", "action_mask", "observation"]

Policy = Callable[[NDArray[np.float32], NDArray[np.int8]], SupportsIndex]


def observation(view: View, placed: Placed = ()) -> NDArray[np.float32]:
    """`placed` holds the numbers already chosen in an unfinished set-up."""
    return _encoding(view).observe(view, tuple(placed))


def action_mask(view: View, placed: Placed = ()) -> NDArray[np.int8]:
    encoding = _encoding(view)
    mask = np.zeros(encoding.action_count(view), np.int8)
    mask[encoding.legal(view, tuple(placed))] = 1
    return mask


def action(view: View, number: SupportsIndex, placed: Placed = ()) -> Action | None:
    """What `state.apply` takes, or None if the number places a piece and the set-up needs more."""
    encoding = _encoding(view)
    return encoding.action(view, (*placed, check_legal(number, encoding.legal(view, tuple(placed)))))


def act(view: View, policy: Policy) -> Action:
    """The action of `policy(observation, action_mask)`, which is asked once for each piece of a set-up."""
    if not view.legal:
        raise IllegalAction("not_your_turn", Text("it is not your turn"))
    placed: Placed = ()
    while True:
        number = policy(observation(view, placed), action_mask(view, placed))
        if (chosen := action(view, number, placed)) is not None:
            return chosen
        placed = (*placed, int(number))


def _encoding(view: View) -> Encoding:
    if view.seat is None:
        raise IllegalAction("no_seat", Text("an observation is made from a seat's view, not a spectator's"))
    return encoding_of(view.snapshot().game)
