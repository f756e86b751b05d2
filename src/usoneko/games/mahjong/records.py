"""What Half Mahjong's records have besides options and actions: a wall for each hand."""

from usoneko.core.errors import NotationError
from usoneko.core.record import Dialect
from usoneko.core.text import Json, Text
from usoneko.games.mahjong.rules.referee import State


def _check_wall(state: State, options: Json) -> None:
    """A hand whose wall is missing was dealt at random, so its actions would mean nothing."""
    if state.table.number > len(options.get("walls", ())):
        raise NotationError("no_wall", Text("this hand has no wall: add its “wall:” line"))


DIALECT = Dialect(listed=("wall",), check_step=_check_wall)
