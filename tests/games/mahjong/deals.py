"""Matches with chosen cards."""

import random
from collections import Counter

import usoneko
from usoneko.core.views import to_data
from usoneko.games.mahjong.rules.cards import deck, names
from usoneko.games.mahjong.rules.notation import read_cards

# Far from ready, and sharing few cards with the hands that tests care about.
IDLE = ["147p147s1234z", "147p147s1234z", "147p147s1234z"]


def wall(hands, draws="", indicators="", dragons=False, seed=0):
    """The hands from the dealer's on, the first draws, and the wall's last cards: ura, then dora."""
    top, bottom = read_cards(" ".join([*hands, draws])), read_cards(indicators)
    rest = list((Counter(deck(dragons)) - Counter(top + bottom)).elements())
    random.Random(seed).shuffle(rest)
    return "".join(names([*top, *rest, *bottom]))


def deal(hands, draws="", indicators="", seed=0, **options):
    first = wall(hands, draws, indicators, options.get("dragons", False), seed)
    return usoneko.start("mahjong", players=len(hands), walls=[first], seed=1, **options)


def play(state, *actions):
    """Each action by the first seat that is to act; "-" discards the card drawn."""
    for action in actions:
        seat = state.to_act[0]
        drawn = state.view(seat).snapshot().seats[seat].drawn
        state = state.apply(seat, f"discard {drawn}" if action == "-" else action)
    return state


def play_out_hand(state):
    """Nobody changes their hand or wins."""
    number = state.table.number
    while state.to_act and state.table.number == number:
        state = play(state, "pass" if state.table.phase == "claim" else "-")
    return state


def snapshot_of(state, seat):
    return to_data(state.view(seat).snapshot())


def events(state, kind, seat=None):
    return [event for event in to_data([*state.view(seat).events]) if event["type"] == kind]
