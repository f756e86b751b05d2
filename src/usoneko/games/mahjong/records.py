"""What Half Mahjong's records have besides options and actions: a wall for each hand."""

import re

from usoneko.core.errors import NotationError
from usoneko.core.record import Dialect
from usoneko.core.text import Json, Text
from usoneko.games.mahjong.rules.actions import read_action
from usoneko.games.mahjong.rules.cards import deck
from usoneko.games.mahjong.rules.referee import State


def _check_wall(state: State, options: Json) -> None:
    """A hand whose wall is missing was dealt at random, so its actions would mean nothing."""
    if state.table.number > len(options.get("walls", ())):
        raise NotationError("no_wall", Text("this hand has no wall: add its “wall:” line"))


def _wraps(wall: str, line: str) -> bool:
    """Whether a line is the rest of a wall that a mailer broke."""
    cards = "".join(wall.lower().split())
    whole = 2 * len(deck(dragons=bool(re.search("[567]z", cards))))
    return len(cards) < whole and bool(re.fullmatch("[0-9mpsz ]+", line.lower()))


def expand(typed: str) -> str:
    """A card alone is its discard."""
    try:
        return str(read_action(f"discard {typed}"))
    except NotationError as error:
        # What can only have been meant as a card gets the card's own refusal.
        return f"discard {typed}" if error.code in ("no_such_card", "no_suit") else typed


DIALECT = Dialect(listed=("wall",), check_step=_check_wall, wraps=_wraps, expand=expand)
