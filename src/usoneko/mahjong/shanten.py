"""How far a hand is from complete, straight from the definition: the fewest cards that it lacks, less one.

A hand is an integer with four bits for each kind of card, filled from the bottom (two copies are 0b0011),
so the cards that it lacks from a target are `target & ~hand`. Suits are measured alone and then added up.
"""

from collections.abc import Iterable
from functools import cache, reduce
from itertools import combinations_with_replacement
from operator import or_

from usoneko.mahjong.cards import COPIES, HAKU, NAMES, ORPHANS, RANKS, SUITS, Card, Cards

# A shape is what one suit gives to a complete hand: 2 * sets + pairs. Shapes s and WHOLE - s make a hand.
WHOLE = 7
Lacks = tuple[int, ...]  # by shape, the fewest cards lacking

_SUIT_BITS = RANKS * COPIES
_SUIT_MASK = (1 << _SUIT_BITS) - 1
_FIRST = tuple(1 << COPIES * card for card in range(len(NAMES)))
_ALL = tuple(first * 0b1111 for first in _FIRST)
_ORPHAN_FIRSTS = sum(_FIRST[card] for card in ORPHANS)
_ORPHAN_SECONDS = _ORPHAN_FIRSTS << 1
_HONOUR_SUIT = len(SUITS) - 1


def to_bits(cards: Iterable[Card]) -> int:
    """At most four of a card."""
    bits = 0
    for card in cards:
        bits += (bits & _ALL[card]) + _FIRST[card]
    return bits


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
def suit_lacks(bits: int, honours: bool) -> Lacks:
    absent = bits ^ _SUIT_MASK
    return tuple(min([(target & absent).bit_count() for target in shape]) for shape in _targets(honours))


@cache
def _suit_missing(bits: int, honours: bool, shape: int) -> int:
    """The cards lacking from any of the nearest targets of this shape."""
    absent, fewest = bits ^ _SUIT_MASK, suit_lacks(bits, honours)[shape]
    nearest = [target for target in _targets(honours)[shape] if (target & absent).bit_count() == fewest]
    return reduce(or_, nearest) & absent


@cache
def merge(left: Lacks, right: Lacks) -> Lacks:
    """Two parts of a hand as one. Only one of them may give the pair."""
    return tuple(
        min(left[part] + right[shape - part] for part in range(shape + 1) if shape % 2 or not part % 2)
        for shape in range(WHOLE + 1)
    )


def _suits(bits: int) -> tuple[int, int, int, int]:
    mask, width = _SUIT_MASK, _SUIT_BITS
    return bits & mask, bits >> width & mask, bits >> 2 * width & mask, bits >> 3 * width


def _orphans_lack(bits: int) -> int:
    return len(ORPHANS) - (bits & _ORPHAN_FIRSTS).bit_count() + (not bits & _ORPHAN_SECONDS)


def shanten(cards: Iterable[Card]) -> int:
    """0 is ready, -1 complete."""
    bits = to_bits(cards)
    man, pin, sou, honours = _suits(bits)
    numbers = merge(merge(suit_lacks(man, False), suit_lacks(pin, False)), suit_lacks(sou, False))
    return min(merge(numbers, suit_lacks(honours, True))[WHOLE], _orphans_lack(bits)) - 1


def shanten_without(cards: Cards) -> dict[Card, int]:
    """For each kind, in order, the shanten of the rest. Only its own suit is measured again."""
    bits = to_bits(cards)
    suits = _suits(bits)
    a, b, c, d = [suit_lacks(part, suit == _HONOUR_SUIT) for suit, part in enumerate(suits)]
    ab, cd = merge(a, b), merge(c, d)
    others = merge(b, cd), merge(a, cd), merge(ab, d), merge(ab, c)
    orphans = _orphans_lack(bits)
    result = {}
    for card in sorted(set(cards)):
        suit, top_copy = card // RANKS, ((bits & _ALL[card]) + _FIRST[card]) >> 1
        own = suit_lacks(suits[suit] ^ top_copy >> suit * _SUIT_BITS, suit == _HONOUR_SUIT)
        lacks = merge(others[suit], own)[WHOLE]
        result[card] = (lacks if lacks <= orphans else min(lacks, _orphans_lack(bits ^ top_copy))) - 1
    return result


def useful(cards: Iterable[Card], dragons: bool) -> Cards:
    """The kinds that lower the shanten: those lacking from any of the nearest complete hands."""
    bits = to_bits(cards)
    suits = _suits(bits)
    a, b, c, d = own = [suit_lacks(part, suit == _HONOUR_SUIT) for suit, part in enumerate(suits)]
    ab, cd = merge(a, b), merge(c, d)
    others = merge(b, cd), merge(a, cd), merge(ab, d), merge(ab, c)
    orphans = _orphans_lack(bits)
    fewest = min(merge(others[-1], d)[WHOLE], orphans)

    missing = 0
    if orphans == fewest:
        missing = _ORPHAN_FIRSTS & ~bits if bits & _ORPHAN_SECONDS else _ORPHAN_FIRSTS
    for suit, (lacks, rest) in enumerate(zip(own, others, strict=True)):
        for shape, lack in enumerate(lacks):
            if lack and lack + rest[WHOLE - shape] == fewest:
                missing |= _suit_missing(suits[suit], suit == _HONOUR_SUIT, shape) << suit * _SUIT_BITS
    return tuple(card for card, copies in enumerate(_ALL if dragons else _ALL[:HAKU]) if missing & copies)


def waits(cards: Cards) -> Cards:
    """The kinds that would complete ten cards. A hand that waits on a dragon already holds one."""
    return useful(cards, dragons=True) if shanten(cards) == 0 else ()
