"""The ways to divide a complete hand: its sets and pair, and the place of the winning card among them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from usoneko.games.mahjong.rules.cards import HONOURS, ORPHANS, RANKS, Card, Cards


class Situation(NamedTuple):
    """All that a win's value depends on, apart from its cards."""

    tsumo: bool = False
    riichi: bool = False
    double_riichi: bool = False  # only with `riichi`, as is `ippatsu`
    ippatsu: bool = False
    last_card: bool = False
    first_draw: bool = False
    seat_wind: Card | None = None
    round_wind: Card | None = None
    indicator: Card | None = None
    ura_indicator: Card | None = None


class Group(NamedTuple):
    kind: Literal["run", "triplet", "pair", "orphans"]
    cards: Cards


class Decomposition(NamedTuple):
    groups: tuple[Group, ...]  # three sets and then the pair, or the orphans alone
    winning_group: int
    win: Card
    kinds: frozenset[Card]
    runs: Cards  # the lowest card of each
    triplets: Cards
    pair: Card | None


def _remove(cards: Cards, taken: Cards) -> Cards | None:
    rest = list(cards)
    for card in taken:
        if card not in rest:
            return None
        rest.remove(card)
    return tuple(rest)


def _sets(cards: Cards) -> Iterator[tuple[Group, ...]]:
    if not cards:
        yield ()
        return
    low = cards[0]
    groups = [Group("triplet", (low, low, low))]
    if low not in HONOURS and low % RANKS < RANKS - 2:
        groups.append(Group("run", (low, low + 1, low + 2)))
    for group in groups:
        if (rest := _remove(cards, group.cards)) is not None:
            yield from ((group, *others) for others in _sets(rest))


def decompositions(hand: Cards, win: Card) -> Iterator[Decomposition]:
    """Of ten cards and the winning one. There are none unless they are complete."""
    cards = tuple(sorted((*hand, win)))
    kinds = frozenset(cards)
    if kinds == ORPHANS:
        yield Decomposition((Group("orphans", cards),), 0, win, kinds, (), (), None)
    for pair in sorted(kinds):
        if (rest := _remove(cards, (pair, pair))) is None:
            continue
        for sets in _sets(rest):
            groups = (*sets, Group("pair", (pair, pair)))
            runs = tuple(group.cards[0] for group in sets if group.kind == "run")
            triplets = tuple(group.cards[0] for group in sets if group.kind == "triplet")
            for place, group in enumerate(groups):
                if win in group.cards:
                    yield Decomposition(groups, place, win, kinds, runs, triplets, pair)
