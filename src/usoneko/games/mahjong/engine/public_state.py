"""The public side of a hand of play, with the rules in force. It is the same for every seat."""

import numpy as np

from usoneko.core.jit import jit_with
from usoneko.games.mahjong.engine.shapes import HONOURS, INNER, Record
from usoneko.games.mahjong.rules.house_rules import LIMIT
from usoneko.games.mahjong.rules.options import DRAWS_EACH, PLAYERS
from usoneko.games.mahjong.rules.scoreboard import MAX_DEALS_IN_A_ROW

SEATS = max(PLAYERS)
TURNS = DRAWS_EACH

YAKU = (
    *("riichi", "ippatsu", "tsumo", "last_card", "double_riichi", "first_draw", "tanyao", "pinfu"),
    *("iipeikou", "seat_wind", "round_wind", "haku", "hatsu", "chun", "sanshoku", "sanshoku_doukou"),
    *("toitoi", "sanankou", "chanta", "honroutou", "shousangen", "junchan", "honitsu", "chinitsu"),
    *("kokushi", "daisangen", "suushii", "tsuuiisou", "chinroutou", "ryuuiisou"),
)

PUBLIC_STATE = np.dtype(
    [
        ("players", "i8"),
        ("kinds", "i8"),
        ("rounds", "i8"),
        ("furiten", "?"),
        ("need_yaku", "?"),
        ("han", np.dtype([(name, "i8") for name in YAKU])),
        ("points", "i8", LIMIT + 1),  # by han
        ("dealer_points", "i8", LIMIT + 1),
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
def place(public: Record, seat: int) -> int:
    """0 for the dealer, and so on in turn order."""
    return int(seat - public.dealer + (public.players if seat < public.dealer else 0))


@jit_with(**INNER)
def seat_wind(public: Record, seat: int) -> int:
    """As a mask, which is empty for a fifth player."""
    return (1 << place(public, seat) & 15) << HONOURS


@jit_with(**INNER)
def furiten_cards(public: Record, seat: int) -> int:
    """The cards that make a player furiten by being a wait: their own discards, and those they let go by."""
    turn = public.riichi[seat] if public.riichi[seat] >= 0 else public.length[seat] - 1
    cards = 0
    for other in range(public.players):
        first = 0 if other == seat else max(0, turn + (place(public, other) < place(public, seat)))
        for index in range(first, public.length[other]):
            cards |= 1 << public.river[other, index]
    return cards


@jit_with(**INNER)
def payment(public: Record, han: int, winner: int, payer: int, tsumo: bool) -> int:
    han = min(han, LIMIT)
    points: int = public.dealer_points[han] if winner == public.dealer else public.points[han]
    if not tsumo:
        return points
    shares: int = public.players - (winner == public.dealer)
    return -(-points * (2 if payer == public.dealer else 1) // (100 * shares)) * 100


@jit_with(**INNER)
def turns_to_deal(public: Record, scores: Record, dealer_stays: bool) -> int:
    """After a hand that ends with these scores: how many seats' deals remain, the next hand's included."""
    deals: int = (public.rounds - public.round) * public.players - public.dealer
    leads = True
    for seat in range(public.players):
        if scores[seat] < 0:
            return 0
        leads &= seat == public.dealer or scores[seat] < scores[public.dealer]
    if dealer_stays and public.repeat + 1 < MAX_DEALS_IN_A_ROW:
        return 0 if deals == 1 and leads else deals
    return deals - 1
