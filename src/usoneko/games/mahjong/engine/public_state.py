"""The public side of a hand of play, with the rules in force. Every seat's scene is the same."""

import numpy as np

from usoneko.core.jit import jit_with
from usoneko.games.mahjong.engine.shapes import HONOURS, INNER, Record

SEATS = 5
TURNS = 18  # the most draws that one player can have
LIMIT = 13
DEPOSIT = 1000
LONGEST_DEAL = 8

YAKU = (
    *("riichi", "ippatsu", "tsumo", "last_card", "double_riichi", "first_draw", "tanyao", "pinfu"),
    *("iipeikou", "seat_wind", "round_wind", "haku", "hatsu", "chun", "sanshoku", "sanshoku_doukou"),
    *("toitoi", "sanankou", "chanta", "honroutou", "shousangen", "junchan", "honitsu", "chinitsu"),
    *("kokushi", "daisangen", "suushii", "tsuuiisou", "chinroutou", "ryuuiisou"),
)

SCENE = np.dtype(
    [
        ("players", "i8"),
        ("kinds", "i8"),
        ("rounds", "i8"),
        ("furiten", "?"),
        ("need_yaku", "?"),
        ("han", np.dtype([(name, "i8") for name in YAKU])),
        ("points", "i8", LIMIT + 1),  # by han
        ("noten", "i8"),  # what those not ready at a draw pay in all
        ("round", "i8"),  # from 0
        ("dealer", "i8"),
        ("repeat", "i8"),
        ("deposits", "i8"),
        ("scores", "i8", SEATS),
        ("left", "i8"),
        ("indicator", "i8"),  # -1, like `dora`, if there is none
        ("dora", "i8"),
        ("river", "i8", (SEATS, TURNS)),
        ("length", "i8", SEATS),
        ("riichi", "i8", SEATS),  # the place in the river, or -1
    ],
    align=True,
)


@jit_with(**INNER)
def place(scene: Record, seat: int) -> int:
    """0 for the dealer, and so on in turn order."""
    return int(seat - scene.dealer + (scene.players if seat < scene.dealer else 0))


@jit_with(**INNER)
def seat_wind(scene: Record, seat: int) -> int:
    """As a mask, which is empty for a fifth player."""
    return (1 << place(scene, seat) & 15) << HONOURS


@jit_with(**INNER)
def furiten_cards(scene: Record, seat: int) -> int:
    """The cards that make a player furiten by being a wait: their own discards, and those they let go by."""
    turn = scene.riichi[seat] if scene.riichi[seat] >= 0 else scene.length[seat] - 1
    cards = 0
    for other in range(scene.players):
        first = 0 if other == seat else max(0, turn + (place(scene, other) < place(scene, seat)))
        for index in range(first, scene.length[other]):
            cards |= 1 << scene.river[other, index]
    return cards


@jit_with(**INNER)
def payment(scene: Record, han: int, winner: int, payer: int, tsumo: bool) -> int:
    points: int = scene.points[min(han, LIMIT)]
    if winner == scene.dealer:
        points += points // 2
    if not tsumo:
        return points
    shares: int = scene.players - (winner == scene.dealer)
    return -(-points * (2 if payer == scene.dealer else 1) // (100 * shares)) * 100


@jit_with(**INNER)
def turns_to_deal(scene: Record, scores: Record, dealer_stays: bool) -> int:
    """After a hand that ends with these scores: how many seats' deals remain, the next hand's included."""
    deals: int = (scene.rounds - scene.round) * scene.players - scene.dealer
    leads = True
    for seat in range(scene.players):
        if scores[seat] < 0:
            return 0
        leads &= seat == scene.dealer or scores[seat] < scores[scene.dealer]
    if dealer_stays and scene.repeat + 1 < LONGEST_DEAL:
        return 0 if deals == 1 and leads else deals
    return deals - 1
