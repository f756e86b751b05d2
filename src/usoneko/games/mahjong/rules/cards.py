"""Cards as numbers: 0-6 are 1m-7m, 7-13 are 1p-7p, 14-20 are 1s-7s, 21-24 the winds, 25-27 the dragons."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby

Card = int
Cards = tuple[Card, ...]

SUITS = "mpsz"
RANKS = 7
COPIES = 4
HAND_SIZE = 10

NAMES = tuple(f"{rank}{suit}" for suit in SUITS for rank in range(1, RANKS + 1))
BY_NAME = {name: card for card, name in enumerate(NAMES)}

EAST, SOUTH, WEST, NORTH, HAKU, HATSU, CHUN = range(21, 28)
WINDS = frozenset((EAST, SOUTH, WEST, NORTH))
DRAGONS = frozenset((HAKU, HATSU, CHUN))
HONOURS = WINDS | DRAGONS
TERMINALS = frozenset((0, 6, 7, 13, 14, 20))
ORPHANS = TERMINALS | WINDS


def kinds(dragons: bool) -> range:
    return range(len(NAMES) if dragons else HAKU)


@cache
def deck(dragons: bool) -> Cards:
    """Every card in order. Walls are shuffles of this, so stored matches depend on the order."""
    return tuple(card for card in kinds(dragons) for _ in range(COPIES))


def dora_after(indicator: Card) -> Card:
    if indicator in WINDS:
        return EAST + (indicator - EAST + 1) % len(WINDS)
    if indicator in DRAGONS:
        return HAKU + (indicator - HAKU + 1) % len(DRAGONS)
    return indicator - indicator % RANKS + (indicator + 1) % RANKS


def tally(cards: Iterable[Card]) -> list[int]:
    """Copies by kind."""
    counts = [0] * len(NAMES)
    for card in cards:
        counts[card] += 1
    return counts


def without(cards: Cards, card: Card) -> Cards:
    """Less one copy of the card."""
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def names(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple([NAMES[card] for card in cards])


def name_of(card: Card | None) -> str | None:
    return None if card is None else NAMES[card]


def write_hand(cards: Iterable[Card]) -> str:
    """Sorted and compact: `123m456p77s111z`."""
    suits = groupby(sorted(cards), lambda card: card // RANKS)
    return "".join("".join(NAMES[card][0] for card in group) + SUITS[suit] for suit, group in suits)
