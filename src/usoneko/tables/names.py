"""Keeps the names at a table distinct, so that a sentence or a record can tell the players apart."""

import unicodedata
from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from usoneko.tables.config import Seat
from usoneko.tables.limits import NAME_LENGTH


def distinct(name: str, seats: Sequence[Seat]) -> str:
    """The name, with a number after it if someone in these seats has it already."""
    taken = {_folded(seat.name) for seat in seats if seat.name}
    if _folded(name) not in taken:
        return name
    suffixes = (f" ({number})" for number in count(2))
    numbered = (name[: NAME_LENGTH - len(suffix)] + suffix for suffix in suffixes)
    return next(each for each in numbered if _folded(each) not in taken)


def all_distinct(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    named: list[Seat] = []
    for seat in seats:
        named.append(replace(seat, name=distinct(seat.name, named)))
    return tuple(named)


def _folded(name: str) -> str:
    """The same for names that differ only in case, width, spaces or joiners."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if not char.isspace() and unicodedata.category(char) != "Cf")
