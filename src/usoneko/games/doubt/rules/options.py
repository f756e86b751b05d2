"""The options of a match."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from usoneko.core.errors import OptionError
from usoneko.core.options import one_of, refuse_unknown
from usoneko.core.text import Json, Text, excerpt

KING = "K"
RANGES = {"1": 1, "2": 2, "3": 3, KING: 1}
EDITIONS = {"cats": "111222333K", "classic": "11222333K"}
FEWEST_PIECES, MOST_PIECES = 5, 12
_LONGEST_TEXT = 200


class Options(Struct, frozen=True):
    edition: str
    pieces: str  # sorted, so the king is last
    drops: bool
    orthogonal: bool
    best_of: int

    @property
    def size(self) -> int:
        """The board is as many squares each way as a player has pieces."""
        return len(self.pieces)

    def to_data(self) -> Json:
        return asdict(self)


def read_options(given: Mapping[str, Any]) -> Options:
    refuse_unknown(
        {name: value for name, value in given.items() if name != "size"}, Options.__struct_fields__
    )
    edition = one_of("edition", given.get("edition", "cats"), [*EDITIONS])
    pieces = given.get("pieces")
    options = Options(
        edition=edition,
        pieces=EDITIONS[edition] if pieces is None else _read_pieces(pieces),
        drops=one_of("drops", given.get("drops", False), [False, True]),
        orthogonal=one_of("orthogonal", given.get("orthogonal", False), [False, True]),
        best_of=one_of("best_of", given.get("best_of", 3), [1, 3]),
    )
    # Release 0.1.0 took `size` and ignored it, so one that is true must go on working.
    if given.get("size") is not None and str(given["size"]) != str(options.size):
        text = Text(
            "the size cannot be chosen: it follows from the edition or the pieces, and is {size} here",
            size=options.size,
        )
        raise OptionError("bad_option", text)
    return options


def _read_pieces(value: object) -> str:
    if len(str(value)) > _LONGEST_TEXT:  # before normalising, which can take long
        raise OptionError("bad_option", Text("a set has at most {most} pieces", most=MOST_PIECES))
    faces = "".join(unicodedata.normalize("NFKC", str(value)).upper().replace(",", " ").split())
    if set(faces) - RANGES.keys():
        text = Text(
            "pieces are written with 1, 2, 3 and K, like 11222333K, not “{value}”", value=excerpt(value)
        )
    elif not FEWEST_PIECES <= len(faces) <= MOST_PIECES:
        text = Text(
            "a set has {fewest} to {most} pieces, not {count}",
            fewest=FEWEST_PIECES,
            most=MOST_PIECES,
            count=len(faces),
        )
    elif faces.count(KING) != 1:
        text = Text("a set has exactly one king (K), not {count}", count=faces.count(KING))
    else:
        return "".join(sorted(faces))
    raise OptionError("bad_option", text)
