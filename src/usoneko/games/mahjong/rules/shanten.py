"""How far a hand is from complete, straight from the definition: the fewest cards that it lacks, less one.

A hand is an integer with four bits for each kind of card, filled from the bottom (two copies are 0b0011),
so the cards that it lacks from a target are `target & ~hand`. Suits are measured alone and then added up.
"""

from collections.abc import Iterable, Mapping
from functools import cache, reduce
from itertools import combinations_with_replacement, product
from operator import or_

from usoneko.games.mahjong.rules.cards import (
    COPIES,
    HAKU,
    HAND_SIZE,
    NAMES,
    ORPHANS,
    RANKS,
    SUITS,
    Card,
    Cards,
)

# A shape is what one suit gives to a complete hand: 2 * sets + pairs.
WHOLE = 7
Lacks = bytes  # by shape, the fewest cards lacking

_SUIT_BITS = RANKS * COPIES
_SUIT_MASK = (1 << _SUIT_BITS) - 1
_FIRST = tuple(1 << COPIES * card for card in range(len(NAMES)))
_FIRSTS = sum(_FIRST)
_ALL = tuple(first * 0b1111 for first in _FIRST)
_ORPHAN_FIRSTS = sum(_FIRST[card] for card in ORPHANS)
_ORPHAN_SECONDS = _ORPHAN_FIRSTS << 1
_HONOUR_SUIT = len(SUITS) - 1
# A split gives each suit a shape, so that they make one hand with one pair.
_WAYS = [
    shapes
    for shapes in product(range(WHOLE + 1), repeat=len(SUITS))
    if sum(shapes) == WHOLE and sum(shape % 2 for shape in shapes) == 1
]
_SPLITS, _SHARES = len(_WAYS), [*map(bytes, zip(*_WAYS, strict=True))]  # shares go by suit, then by split
_EACH = int.from_bytes(b"\1" * _SPLITS)
_EQUALS = [bytes(other == lacks for other in range(256)) for lacks in range(HAND_SIZE + 2)]


def to_bits(cards: Iterable[Card]) -> int:
    """At most four of a card."""
    counts = sum(map(_FIRST.__getitem__, cards))  # in binary, which the rest turns into filled bits
    odd, two, four = counts & _FIRSTS, counts >> 1 & _FIRSTS, counts >> 2 & _FIRSTS
    return odd | 0b11 * two | (odd & two) << 2 | 0b1111 * four


def _top_copy(bits: int, card: Card) -> int:
    return ((bits & _ALL[card]) + _FIRST[card]) >> 1


@cache
def _targets(honours: bool) -> tuple[tuple[int, ...], ...]:
    """By shape, every way to make it from one suit."""
    sets = [(rank, rank, rank) for rank in range(RANKS)]
    if not honours:
        sets += [(rank, rank + 1, rank + 2) for rank in range(RANKS - 2)]
    shapes = []
    for shape in range(WHOLE + 1):
        pairs = [(rank, rank) for rank in range(RANKS)] if shape % 2 else [()]
        hands = (
            sum(chosen, tuple[int, ...](pair))
            for chosen in combinations_with_replacement(sets, shape // 2)
            for pair in pairs
        )
        shapes.append(
            tuple({to_bits(hand) for hand in hands if max(map(hand.count, hand), default=0) <= COPIES})
        )
    return tuple(shapes)


@cache
def _rank_lacks(honours: bool, rank: int, held: int) -> tuple[int, ...]:
    """By shape, a byte for each target with the copies of this rank lacking: one sum measures all."""
    absent = (held ^ 0b1111) << COPIES * rank
    rows = (bytes([(target & absent).bit_count() for target in shape]) for shape in _targets(honours))
    return tuple(map(int.from_bytes, rows))


@cache
def suit_lacks(bits: int, honours: bool) -> Lacks:
    ranks = [_rank_lacks(honours, rank, bits >> COPIES * rank & 0b1111) for rank in range(RANKS)]
    totals = zip(map(sum, zip(*ranks, strict=True)), _targets(honours), strict=True)
    return bytes([_least(total.to_bytes(len(shape))) for total, shape in totals])


@cache
def _suit_missing(bits: int, honours: bool, shape: int) -> int:
    """The cards lacking from any of the nearest targets of this shape."""
    absent, fewest = bits ^ _SUIT_MASK, suit_lacks(bits, honours)[shape]
    nearest = [target for target in _targets(honours)[shape] if (target & absent).bit_count() == fewest]
    return reduce(or_, nearest) & absent


@cache
def _by_split(bits: int, suit: int) -> int:
    """A byte for each split: the cards that this suit lacks for its share. The four suits' add up."""
    lacks = suit_lacks(bits, suit == _HONOUR_SUIT)
    return int.from_bytes(_SHARES[suit].translate(lacks.ljust(256)))


def _suits(bits: int) -> tuple[int, int, int, int]:
    mask, width = _SUIT_MASK, _SUIT_BITS
    return bits & mask, bits >> width & mask, bits >> 2 * width & mask, bits >> 3 * width


def _total(suits: tuple[int, int, int, int]) -> int:
    return _by_split(suits[0], 0) + _by_split(suits[1], 1) + _by_split(suits[2], 2) + _by_split(suits[3], 3)


def _least(row: bytes) -> int:
    least = 0
    while least not in row:  # several times as fast as min()
        least += 1
    return least


def _orphans_lack(bits: int) -> int:
    return len(ORPHANS) - (bits & _ORPHAN_FIRSTS).bit_count() + (not bits & _ORPHAN_SECONDS)


def shanten(cards: Iterable[Card]) -> int:
    """0 is ready, -1 complete."""
    bits = to_bits(cards)
    return min(_least(_total(_suits(bits)).to_bytes(_SPLITS)), _orphans_lack(bits)) - 1


class _Spares(dict[int, tuple[int, dict[Card, int]]]):
    """By one suit's bits: its `_by_split`, and by kind held, a 1 for each split that can spare one."""

    def __init__(self, suit: int) -> None:
        self._suit = suit

    def __missing__(self, bits: int) -> tuple[int, dict[Card, int]]:
        suit, lacks = self._suit, _by_split(bits, self._suit)
        spares = {
            suit * RANKS + rank: _EACH + lacks - _by_split(bits ^ _top_copy(bits, rank), suit)
            for rank in range(RANKS)
            if bits & _ALL[rank]
        }
        return self.setdefault(bits, (lacks, spares))


_SPARES = [*map(_Spares, range(len(SUITS)))]


def shanten_without(cards: Cards) -> Mapping[Card, int]:
    """For each kind, in order, the shanten of the rest, which lacks as many cards or one more."""
    bits, total = to_bits(cards), 0
    kinds: dict[Card, int] = {}
    for known, held in zip(_SPARES, _suits(bits), strict=True):
        lacks, spares = known[held]
        total += lacks
        kinds |= spares
    row, orphans = total.to_bytes(_SPLITS), _orphans_lack(bits)
    fewest = _least(row)
    nearest = int.from_bytes(row.translate(_EQUALS[fewest]))
    result = {card: fewest - 1 if spare & nearest else fewest for card, spare in kinds.items()}
    if orphans <= fewest:
        for card, distance in result.items():
            result[card] = min(distance, _orphans_lack(bits ^ _top_copy(bits, card)) - 1)
    return result


def useful(cards: Iterable[Card], dragons: bool) -> Cards:
    """The kinds that lower the shanten: those lacking from any of the nearest complete hands."""
    bits = to_bits(cards)
    row, orphans = _total(suits := _suits(bits)).to_bytes(_SPLITS), _orphans_lack(bits)
    fewest = min(_least(row), orphans)

    missing = 0
    if orphans == fewest:
        missing = _ORPHAN_FIRSTS & ~bits if bits & _ORPHAN_SECONDS else _ORPHAN_FIRSTS
    split = -1
    while (split := row.find(fewest, split + 1)) >= 0:
        for suit, held in enumerate(suits):
            missing |= _suit_missing(held, suit == _HONOUR_SUIT, _SHARES[suit][split]) << suit * _SUIT_BITS
    return tuple(card for card, copies in enumerate(_ALL if dragons else _ALL[:HAKU]) if missing & copies)


def waits(cards: Cards) -> Cards:
    """The kinds that would complete ten cards. A hand that waits on a dragon already holds one."""
    return useful(cards, dragons=True) if shanten(cards) == 0 else ()
