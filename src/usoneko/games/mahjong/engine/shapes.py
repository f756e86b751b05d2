"""Shanten and useful cards.

A hand is one 64-bit integer: a 16-bit pattern number for each suit (see suits.py). A set of kinds is a
bit mask. Kernels keep their data in NumPy records, which Numba passes as one pointer, and never allocate.
A constant is passed on as `int64(…)`, because Numba would compile the callee again for a bare one.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from usoneko.core.jit import jit_with

Record = Any  # an element of a structured array: `record.field` in a kernel, `record["field"]` in Python
Box = Any  # that array, `record.base`: Python passes it to a kernel ten times as fast as the record

int64 = cast(Callable[[Any], int], np.int64)  # inside a kernel, this is what `int` is

# Leaving out reference counts and the wrappers that Python never calls halves the time to compile.
OUTER = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INNER = {**OUTER, "no_cpython_wrapper": True}

KINDS = 28
HONOURS = 21  # the first honour
SUIT_SIZE = 5**7

# A pattern's row fills one cache line: by rank, its neighbours' info and pattern numbers; between, its own.
ADDED, REMOVED, AFTER_ADD, AFTER_REMOVE = 0, 8, 16, 24
OWN, HELD, LOW_COUNTS, HIGH_COUNTS = 7, 15, 23, 31

TABLES = np.dtype(
    [
        ("patterns", "u2", (39_960, 32)),  # number suits, then honours
        ("info", "u2", 2 * SUIT_SIZE),  # the same, by base-5 number
        ("join", "u1", (256, 256)),
        ("shanten", "i1", (256, 256)),  # of the hand that two joined classes make
        ("orphans", "i1", 128),  # shanten towards ten orphans, by the sum of four infos' high bytes
        ("empty", "i8"),  # the hand without cards
    ],
    align=True,
)

_PLACES = np.array([5 ** (kind % 7) << 32 * (kind // 7 % 2) for kind in range(KINDS)])
_LOW, _HIGH = np.where(np.arange(KINDS) < 14, _PLACES, 0), np.where(np.arange(KINDS) < 14, 0, _PLACES)


@jit_with(**INNER)
def _entry(tables: Record, hand: int, suit: int, column: int) -> int:
    return int64(tables.patterns[np.uint16(hand >> 16 * suit), np.uint8(column)])


@jit_with(**INNER)
def _shanten_of(tables: Record, a: int, b: int, c: int, d: int) -> int:
    left, right = tables.join[np.uint8(a), np.uint8(b)], tables.join[np.uint8(c), np.uint8(d)]
    orphans = tables.orphans[np.uint8((a >> 8) + (b >> 8) + (c >> 8) + (d >> 8))]
    return int64(min(tables.shanten[left, right], orphans))


@jit_with(**OUTER)
def shanten(tables: Record, hand: int) -> int:
    rows = tables.patterns
    a, b = int64(rows[np.uint16(hand), OWN]), int64(rows[np.uint16(hand >> 16), OWN])
    c, d = int64(rows[np.uint16(hand >> 32), OWN]), int64(rows[np.uint16(hand >> 48), OWN])
    return _shanten_of(tables, a, b, c, d)


@jit_with(**INNER)
def _moved(tables: Record, hand: int, card: int, links: int) -> int:
    suit = card // 7
    pattern = _entry(tables, hand, suit, links + card - 7 * suit)
    return hand & ~(0xFFFF << 16 * suit) | pattern << 16 * suit


@jit_with(**OUTER)
def add(tables: Record, hand: int, card: int) -> int:
    return _moved(tables, hand, card, int64(AFTER_ADD))


@jit_with(**INNER)
def remove(tables: Record, hand: int, card: int) -> int:
    return _moved(tables, hand, card, int64(AFTER_REMOVE))


@jit_with(**INNER)
def suit_counts(tables: Record, hand: int, suit: int) -> int:
    """Four bits for each rank."""
    row = np.uint16(hand >> 16 * suit)
    return int(int64(tables.patterns[row, LOW_COUNTS]) | int64(tables.patterns[row, HIGH_COUNTS]) << 16)


@jit_with(**INNER)
def count(tables: Record, hand: int, card: int) -> int:
    return suit_counts(tables, hand, card // 7) >> 4 * (card % 7) & 15


@jit_with(**INNER)
def held(tables: Record, hand: int) -> int:
    kinds = 0
    for suit in range(4):
        kinds |= int64(tables.patterns[np.uint16(hand >> 16 * suit), HELD]) << 7 * suit
    return kinds


@jit_with(**INNER)
def _near(tables: Record, hand: int, infos: int, most: int) -> int:
    """The kinds whose adding, or removing, leaves a shanten of at most `most`."""
    kinds, own = 0, int64(OWN)
    for suit in range(4):
        a, b = _entry(tables, hand, suit ^ 1, own), _entry(tables, hand, suit ^ 2, own)
        c = _entry(tables, hand, suit ^ 3, own)
        rest = tables.join[tables.join[np.uint8(a), np.uint8(b)], np.uint8(c)]
        orphans = (a >> 8) + (b >> 8) + (c >> 8)
        for rank in range(7):
            info = _entry(tables, hand, suit, infos + rank)
            after = min(tables.shanten[rest, np.uint8(info)], tables.orphans[np.uint8(orphans + (info >> 8))])
            kinds |= (after <= most) << 7 * suit + rank
    return kinds


@jit_with(**OUTER)
def useful(tables: Record, hand: int, kinds: int) -> int:
    """Those of the deck's first `kinds` kinds that lower the shanten of ten cards."""
    return _near(tables, hand, int64(ADDED), shanten(tables, hand) - 1) & (1 << kinds) - 1


@jit_with(**INNER)
def spare(tables: Record, hand: int) -> int:
    """The discards from eleven cards that leave the lowest shanten."""
    return _near(tables, hand, int64(REMOVED), max(shanten(tables, hand), 0)) & held(tables, hand)


@jit_with(**INNER)
def lowest(kinds: int) -> int:
    """The first kind in a mask, by a de Bruijn sequence."""
    return int64(_FIRST[np.uint8(((kinds & -kinds) * 0x077CB531 & 0xFFFFFFFF) >> 27)])


_FIRST = np.argsort([(0x077CB531 << bit & 0xFFFFFFFF) >> 27 for bit in range(32)]).astype(np.uint8)


@jit_with(**OUTER)
def shanten_batch(tables: Record, hands: Any, out: Any) -> None:
    """The shanten of each row of ten or eleven cards. The rows must be possible hands: nothing is checked."""
    for row in range(len(hands)):
        low, high = 0, SUIT_SIZE << 32
        for place in range(hands.shape[1]):
            low += _LOW[hands[row, place]]
            high += _HIGH[hands[row, place]]
        a, b = int64(tables.info[np.uint32(low)]), int64(tables.info[np.uint32(low >> 32)])
        c, d = int64(tables.info[np.uint32(high)]), int64(tables.info[np.uint32(high >> 32)])
        out[row] = _shanten_of(tables, a, b, c, d)
