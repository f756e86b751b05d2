"""The han of a complete hand, from bit masks of its runs and triplets."""

from usoneko.core.jit import jit_with
from usoneko.games.mahjong.engine.public_state import seat_wind
from usoneko.games.mahjong.engine.shapes import (
    HONOURS,
    INNER,
    OUTER,
    Record,
    held,
    int64,
    lowest,
    suit_counts,
)
from usoneko.games.mahjong.rules.house_rules import LIMIT

_SUITS = 1 | 1 << 7 | 1 << 14  # times a pattern of ranks, gives that pattern in each number suit
_NUMBERS = 0b1111111 * _SUITS
_TERMINALS = 0b1000001 * _SUITS
_WINDS = 0b1111 << HONOURS
_DRAGONS = 0b111 << HONOURS + 4
_GREEN = 0b0101110 << 14 | 1 << 26


@jit_with(**INNER)
def _decompose(tables: Record, hand: int, pair: int, runs_only: bool) -> tuple[int, int, bool]:
    """The runs (by lowest card), the triplets, and whether a run repeats. No sets if it cannot be done."""
    runs, triplets, twice = 0, 0, False
    for suit in range(4):
        counts = suit_counts(tables, hand, suit) - (2 << 4 * (pair % 7) if pair // 7 == suit else 0)
        card = 7 * suit
        while counts:
            copies = counts & 15
            if copies >= 3 and not runs_only:
                triplets |= 1 << card
                copies -= 3
            counts >>= 4
            if copies:
                if suit == 3 or counts & 15 < copies or counts >> 4 & 15 < copies:
                    return 0, 0, False
                counts -= 0x11 * copies
                runs |= 1 << card
                twice |= copies > 1
            card += 1
    return runs, triplets, twice


@jit_with(**INNER)
def _colour_han(han: Record, kinds: int) -> int:
    """The yaku that depend only on which kinds the hand has."""
    honours, numbers = kinds >> HONOURS != 0, kinds & _NUMBERS
    one_suit = (numbers & 0x7F != 0) + (numbers & 0x7F << 7 != 0) + (numbers >> 14 != 0) == 1
    return int(
        han.tanyao * (kinds & (_TERMINALS | _WINDS | _DRAGONS) == 0)
        + han.honroutou * (numbers & ~_TERMINALS == 0)
        + (han.honitsu if honours else han.chinitsu) * one_suit
        + han.tsuuiisou * (numbers == 0)
        + han.chinroutou * (kinds & ~_TERMINALS == 0)
        + han.ryuuiisou * (kinds & ~_GREEN == 0)
    )


@jit_with(**INNER)
def _decomposition_han(public: Record, seat: int, win: int, pair: int, runs: int, triplets: int) -> int:
    """The yaku of one decomposition, but for iipeikou and sanankou. `win` and `pair` are masks here."""
    han, own, prevailing = public.han, seat_wind(public, seat), 1 << HONOURS + public.round
    total = han.seat_wind * (triplets & own != 0) + han.round_wind * (triplets & prevailing != 0)
    total += han.haku * (triplets >> 25 & 1) + han.hatsu * (triplets >> 26 & 1) + han.chun * (triplets >> 27)
    total += han.sanshoku * (runs & runs >> 7 & runs >> 14 != 0)
    total += han.sanshoku_doukou * (triplets & triplets >> 7 & triplets >> 14 & 0x7F != 0)
    total += han.toitoi * (runs == 0)
    two_sided = (runs & 0b01111 * _SUITS | (runs & 0b11110 * _SUITS) << 2) & win != 0
    total += han.pinfu * (two_sided and triplets == 0 and pair & (own | prevailing | _DRAGONS) == 0)
    alike = triplets | pair
    if runs and runs & 0b01110 * _SUITS == 0 and alike & _NUMBERS & ~_TERMINALS == 0:
        total += han.chanta if alike >> HONOURS else han.junchan
    if alike & _DRAGONS == _DRAGONS:
        total += han.shousangen if pair & _DRAGONS else han.daisangen
    return int(total + han.suushii * (alike == _WINDS))


@jit_with(**OUTER)
def hand_han(tables: Record, public: Record, seat: int, hand: int, win: int) -> tuple[int, int]:
    """The han of eleven complete cards by tsumo and by ron, without dora, riichi or the yaku of timing."""
    kinds = held(tables, hand)
    best_tsumo, best_ron = -1, -1
    pairs = int64(0)
    for suit in range(4):
        counts = suit_counts(tables, hand, suit)
        if (counts * 0x1111111 >> 24 & 15) % 3 == 2:  # the product adds up the seven counts
            pairs |= kinds & 0x7F << 7 * suit
    while pairs:
        pair = lowest(pairs)
        pairs &= pairs - 1
        if suit_counts(tables, hand, pair // 7) >> 4 * (pair % 7) & 15 < 2:
            continue
        for attempt in range(2):  # three triplets in a row are also three runs
            runs, triplets, twice = _decompose(tables, hand, pair, attempt == 1)
            if runs | triplets == 0:
                break
            total = (
                _decomposition_han(public, seat, 1 << win, 1 << pair, runs, triplets)
                + public.han.iipeikou * twice
            )
            concealed = public.han.sanankou * (runs == 0)
            best_tsumo = max(best_tsumo, total + concealed)
            best_ron = max(best_ron, total + concealed * (win == pair))
            if runs:
                break
    if best_ron < 0:
        best_tsumo = best_ron = public.han.kokushi
    colour = _colour_han(public.han, kinds)
    return min(LIMIT, best_tsumo + colour + public.han.tsumo), min(LIMIT, best_ron + colour)


@jit_with(**INNER)
def with_dora(public: Record, yaku: int, dora: int) -> int:
    """The han that a win is paid for: 0 if it may not win."""
    if yaku == 0 and public.need_yaku:
        return 0
    return int64(min(LIMIT, max(1, yaku + dora)))
