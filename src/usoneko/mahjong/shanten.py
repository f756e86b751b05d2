"""How far a hand is from complete, straight from the definition: the fewest cards that it lacks, less one.

A hand is an integer with four bits for each kind of card, filled from the bottom (two copies are 0b0011),
so the cards that it lacks from a target are `target & ~hand`. Suits are measured alone and then added up.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache, reduce
from itertools import combinations_with_replacement
from operator import add, or_

from usoneko.mahjong.cards import COPIES, HAKU, NAMES, ORPHANS, RANKS, SUITS, Card, Cards

# A shape is what one suit gives to a complete hand: 2 * sets + pairs. Shapes s and WHOLE - s make a hand.
WHOLE = 7
Lacks = bytes  # by shape, the fewest cards lacking

_SUIT_BITS = RANKS * COPIES
_SUIT_MASK = (1 << _SUIT_BITS) - 1
_FIRST = tuple(1 << COPIES * card for card in range(len(NAMES)))
_ALL = tuple(first * 0b1111 for first in _FIRST)
_ORPHAN_FIRSTS = sum(_FIRST[card] for card in ORPHANS)
_ORPHAN_SECONDS = _ORPHAN_FIRSTS << 1
_HONOUR_SUIT = len(SUITS) - 1
_ARE_HONOURS = (False, False, False, True)
_HANDS_KEPT = 4096


def to_bits(cards: Iterable[Card]) -> int:
    """At most four of a card."""
    bits = 0
    for card in cards:
        bits += (bits & _ALL[card]) + _FIRST[card]
    return bits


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
    lacks = []
    for shape, total in zip(_targets(honours), map(sum, zip(*ranks, strict=True)), strict=True):
        row, fewest = total.to_bytes(len(shape)), 0
        while fewest not in row:
            fewest += 1
        lacks.append(fewest)
    return bytes(lacks)


@cache
def _suit_missing(bits: int, honours: bool, shape: int) -> int:
    """The cards lacking from any of the nearest targets of this shape."""
    absent, fewest = bits ^ _SUIT_MASK, suit_lacks(bits, honours)[shape]
    nearest = [target for target in _targets(honours)[shape] if (target & absent).bit_count() == fewest]
    return reduce(or_, nearest) & absent


@cache
def merge(left: Lacks, right: Lacks) -> Lacks:
    """Two parts of a hand as one. Only one of them may give the pair."""
    backwards = right[::-1]
    return bytes(
        [
            min(map(add, left[::step], backwards[WHOLE - shape :: step]))
            for shape, step in enumerate((2, 1) * 4)
        ]
    )


def _whole(left: Lacks, right: Lacks) -> int:
    """`merge(left, right)[WHOLE]`, for pairs that are too many to be worth keeping."""
    return min((int.from_bytes(left) + int.from_bytes(right, "little")).to_bytes(WHOLE + 1))


def _suits(bits: int) -> tuple[int, int, int, int]:
    mask, width = _SUIT_MASK, _SUIT_BITS
    return bits & mask, bits >> width & mask, bits >> 2 * width & mask, bits >> 3 * width


def _orphans_lack(bits: int) -> int:
    return len(ORPHANS) - (bits & _ORPHAN_FIRSTS).bit_count() + (not bits & _ORPHAN_SECONDS)


def shanten(cards: Iterable[Card]) -> int:
    """0 is ready, -1 complete."""
    bits = to_bits(cards)
    man, pin, sou, honours = _suits(bits)
    left = merge(suit_lacks(man, False), suit_lacks(pin, False))
    right = merge(suit_lacks(sou, False), suit_lacks(honours, True))
    return min(_whole(left, right), _orphans_lack(bits)) - 1


hand_shanten = lru_cache(_HANDS_KEPT)(shanten)
"""For cards in a tuple that are asked about again and again, as a hand is from one draw to the next."""


@cache
def _discards(bits: int, suit: int) -> tuple[tuple[Card, int], ...]:
    """Each kind held in a suit, and the suit's lacks without one: backwards, as a number ready for adding."""
    held = [rank for rank in range(RANKS) if bits & _ALL[rank]]
    rests = [suit_lacks(bits ^ _top_copy(bits, rank), suit == _HONOUR_SUIT) for rank in held]
    return tuple(
        (suit * RANKS + rank, int.from_bytes(rest, "little")) for rank, rest in zip(held, rests, strict=True)
    )


def _others(a: Lacks, b: Lacks, c: Lacks, d: Lacks) -> tuple[Lacks, ...]:
    """For each suit, the other three as one."""
    ab, cd = merge(a, b), merge(c, d)
    return merge(b, cd), merge(a, cd), merge(ab, d), merge(ab, c)


@lru_cache(_HANDS_KEPT)
def shanten_without(cards: Cards) -> Mapping[Card, int]:
    """For each kind, in order, the shanten of the rest. Only its own suit is measured again."""
    bits = to_bits(cards)
    suits, orphans, result = _suits(bits), _orphans_lack(bits), {}
    for suit, rest in enumerate(map(int.from_bytes, _others(*map(suit_lacks, suits, _ARE_HONOURS)))):
        for card, own in _discards(suits[suit], suit):
            lacks = min((rest + own).to_bytes(WHOLE + 1))
            if lacks > orphans:
                lacks = min(lacks, _orphans_lack(bits ^ _top_copy(bits, card)))
            result[card] = lacks - 1
    return result


def useful(cards: Iterable[Card], dragons: bool) -> Cards:
    """The kinds that lower the shanten: those lacking from any of the nearest complete hands."""
    bits = to_bits(cards)
    suits = _suits(bits)
    own = [*map(suit_lacks, suits, _ARE_HONOURS)]
    others, orphans = _others(*own), _orphans_lack(bits)
    fewest = min(_whole(others[-1], own[-1]), orphans)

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
    return useful(cards, dragons=True) if hand_shanten(cards) == 0 else ()
