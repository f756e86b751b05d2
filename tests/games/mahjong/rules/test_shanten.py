import random
from collections import Counter
from itertools import combinations_with_replacement

import pytest
from mahjong.shanten import Shanten

from usoneko.games.mahjong.rules.cards import ORPHANS, RANKS, deck, kinds, names
from usoneko.games.mahjong.rules.notation import read_cards
from usoneko.games.mahjong.rules.shanten import (
    shanten,
    suit_lacks,
    together,
    useful,
    waits,
)

# Distinct hands by shanten, from -1 up, by (dragons, cards).
COUNTS = {
    (False, 10): [0, 913_976, 19_017_335, 60_070_733, 40_904_545, 7_080_851, 172_098, 27],
    (False, 11): [239_897, 16_207_578, 127_635_216, 192_097_462, 61_527_606, 4_652_685, 28_581, 0],
    (True, 10): [0, 1_265_319, 31_151_484, 129_229_079, 133_233_682, 43_920_565, 3_847_041, 44_816],
    (True, 11): [335_526, 25_911_189, 253_747_662, 537_074_212, 296_675_901, 55_989_699, 2_576_042, 10_737],
}


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("1111m234p567s", ""),  # would need a fifth copy
        ("67m123p456s11z", "5m"),  # nothing waits on an 8
        ("17m17p17s1234z", "1m7m1p7p1s7s1z2z3z4z"),
        ("117m17p17s123z", "4z"),
        ("1112345677m", "1m4m7m"),
        ("123m123p55z11z", "1z5z"),
    ],
)
def test_waits(hand, expected):
    assert "".join(names(waits(read_cards(hand)))) == expected


def test_useful_cards_are_exactly_those_that_lower_the_shanten():
    rng = random.Random(1)
    for number in range(600):
        dragons = number % 2 == 0
        pool = [deck(dragons), deck(dragons)[:28], deck(dragons)[68:], sorted(ORPHANS) * 2][number // 2 % 4]
        hand = tuple(rng.sample(pool, 10))
        lower = [c for c in kinds(dragons) if hand.count(c) < 4 and shanten((*hand, c)) < shanten(hand)]
        assert list(useful(hand, dragons)) == lower, names(hand)


def test_shanten_agrees_with_the_mahjong_package():
    """Without 6s and 7s no nearest hand needs an 8, and without four of a kind none needs a fifth."""
    rng, peer, seen = random.Random(2), Shanten(), Counter()
    pool = [card for card in kinds(True) if card >= 21 or card % RANKS < 5] * 3
    while seen.total() < 3000:
        hand = rng.sample(rng.choice([pool, [card for card in pool if card < 12]]), rng.choice([10, 11]))
        counts = [0] * 34
        for card in hand:
            counts[card // RANKS * 9 + card % RANKS] += 1
        theirs = peer.calculate_shanten(counts, use_chiitoitsu=False, use_kokushi=False)
        orphans = len(ORPHANS.intersection(hand))
        if theirs <= 9 - orphans:  # ten orphans is no nearer
            assert shanten(hand) == theirs, names(hand)
            seen[theirs] += 1
    assert set(seen) >= {-1, 0, 1, 2, 3, 4}


def suit_classes(first, ranks):
    """A suit's hands, counted by all that shanten depends on: size, lacks, orphans held, an orphan pair."""
    classes = Counter()
    for size in range(12):
        for hand in combinations_with_replacement(range(ranks), size):
            if all(hand.count(rank) <= 4 for rank in range(ranks)):
                orphans = [rank for rank in hand if first + rank in ORPHANS]
                held = len(set(orphans))
                classes[
                    size,
                    suit_lacks(tuple(map(hand.count, range(RANKS))), first == 0),
                    held,
                    len(orphans) > held,
                ] += 1
    return classes


def combine(left, right):
    classes = Counter()
    for (size, lacks, held, pair), count in left.items():
        for (size2, lacks2, held2, pair2), count2 in right.items():
            if size + size2 <= 11:
                classes[size + size2, together(lacks, lacks2), held + held2, pair or pair2] += count * count2
    return classes


@pytest.mark.slow
@pytest.mark.parametrize("dragons", [False, True])
def test_the_exact_counts_of_all_hands(dragons):
    suit = suit_classes(0, RANKS)
    hands = combine(combine(combine(suit, suit), suit), suit_classes(21, 7 if dragons else 4))
    found = Counter()
    for (size, lacks, held, pair), count in hands.items():
        found[size, min(lacks[-1], 11 - held - pair) - 1] += count
    for size in (10, 11):
        assert [found[size, distance] for distance in range(-1, 7)] == COUNTS[dragons, size]
