"""Discards ranked by speed alone: the lowest shanten, then the most useful cards still unseen."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from usoneko.games.mahjong.rules.cards import COPIES, HONOURS, NAMES, RANKS, Card, Cards
from usoneko.games.mahjong.rules.shanten import shanten, useful


class Discard(NamedTuple):
    card: Card
    shanten: int
    useful: Cards
    unseen: int  # copies of the useful kinds


def tally(*groups: Iterable[Card]) -> list[int]:
    """Copies by kind."""
    counts = [0] * len(NAMES)
    for group in groups:
        for card in group:
            counts[card] += 1
    return counts


def without(cards: Cards, card: Card) -> Cards:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def _centrality(card: Card) -> int:
    return -1 if card in HONOURS else min(card % RANKS, RANKS - 1 - card % RANKS)


def rank_discards(
    cards: Cards, dragons: bool, seen: Sequence[int], *, nearest: bool = False
) -> list[Discard]:
    """Each kind among eleven cards, best first; between equals, honours and then outer cards go first.

    `seen` counts the copies in sight by kind, the hand's own included. With `nearest`, only the discards
    that keep the lowest shanten are listed.
    """
    distances = {card: shanten(without(cards, card)) for card in set(cards)}
    lowest = min(distances.values())
    ranked = []
    for card, distance in distances.items():
        if distance == lowest or not nearest:
            kinds = useful(without(cards, card), dragons)
            ranked.append(Discard(card, distance, kinds, sum(COPIES - seen[kind] for kind in kinds)))
    return sorted(ranked, key=lambda d: (d.shanten, -d.unseen, _centrality(d.card), d.card))
