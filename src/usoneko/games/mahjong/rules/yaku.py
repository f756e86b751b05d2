"""Every yaku: its id, its name, what it means, and the test for it. What each is worth is a house rule."""

from collections.abc import Callable
from typing import NamedTuple

from usoneko.core.text import Text, text_in
from usoneko.games.mahjong.rules.cards import (
    BY_NAME,
    CHUN,
    DRAGONS,
    HAKU,
    HATSU,
    HONOURS,
    RANKS,
    TERMINALS,
    WINDS,
    Cards,
)
from usoneko.games.mahjong.rules.decomposition import Decomposition, Situation

_OUTSIDE = TERMINALS | HONOURS
_GREEN = frozenset(BY_NAME[name] for name in ("2s", "3s", "4s", "6s", "6z"))


class Yaku(NamedTuple):
    id: str
    name: Text
    meaning: Text
    holds: Callable[[Decomposition, Situation], bool]


def _pinfu(hand: Decomposition, at: Situation) -> bool:
    if len(hand.runs) < 3 or hand.pair in DRAGONS or hand.pair in (at.seat_wind, at.round_wind):
        return False
    kind, cards = hand.groups[hand.winning_group]
    # A wait has two sides unless the run's far end is a terminal: 12 and 67 can grow only one way.
    return kind == "run" and (
        (hand.win == cards[0] and cards[2] not in TERMINALS)
        or (hand.win == cards[2] and cards[0] not in TERMINALS)
    )


def _in_three_suits(sets: Cards) -> bool:
    return len(sets) == 3 and sets[0] < RANKS and sets == (sets[0], sets[0] + RANKS, sets[0] + 2 * RANKS)


def _sanankou(hand: Decomposition, at: Situation) -> bool:
    return len(hand.triplets) == 3 and (at.tsumo or hand.groups[hand.winning_group].kind == "pair")


def _outside(hand: Decomposition) -> bool:
    return bool(hand.runs) and all(not _OUTSIDE.isdisjoint(group.cards) for group in hand.groups)


def _one_suit(hand: Decomposition) -> bool:
    return len({card // RANKS for card in hand.kinds - HONOURS}) == 1


def _has_honours(hand: Decomposition) -> bool:
    return not hand.kinds.isdisjoint(HONOURS)


def _dragon_triplets(hand: Decomposition) -> int:
    return len(DRAGONS.intersection(hand.triplets))


YAKU = (
    Yaku(
        "riichi",
        text_in("yaku", "Riichi"),
        Text("Declared ready, with a deposit of 1,000 points."),
        lambda _, at: at.riichi,
    ),
    Yaku(
        "double_riichi",
        text_in("yaku", "Double riichi"),
        Text("Declared riichi with the very first discard."),
        lambda _, at: at.double_riichi,
    ),
    Yaku(
        "ippatsu",
        text_in("yaku", "One shot (ippatsu)"),
        Text("Won within one go-around of declaring riichi."),
        lambda _, at: at.ippatsu,
    ),
    Yaku(
        "tsumo",
        text_in("yaku", "Self-draw (tsumo)"),
        Text("Drew the winning card from the wall."),
        lambda _, at: at.tsumo,
    ),
    Yaku(
        "last_card",
        text_in("yaku", "Last card (haitei, houtei)"),
        Text("Won on the last draw of the hand, or on the discard after it."),
        lambda _, at: at.last_card,
    ),
    Yaku(
        "tanyao",
        text_in("yaku", "All simples (tanyao)"),
        Text("Only the numbers 2 to 6."),
        lambda hand, _: hand.kinds.isdisjoint(_OUTSIDE),
    ),
    Yaku(
        "pinfu",
        text_in("yaku", "All runs (pinfu)"),
        Text("Three runs and a two-sided wait; the pair is no dragon, seat wind or round wind."),
        _pinfu,
    ),
    Yaku(
        "iipeikou",
        text_in("yaku", "Twin runs (iipeikou)"),
        Text("The same run twice in one suit."),
        lambda hand, _: len(set(hand.runs)) < len(hand.runs),
    ),
    Yaku(
        "seat_wind",
        text_in("yaku", "Seat wind"),
        Text("A triplet of the wind of one's own seat."),
        lambda hand, at: at.seat_wind in hand.triplets,
    ),
    Yaku(
        "round_wind",
        text_in("yaku", "Round wind"),
        Text("A triplet of the wind of the round."),
        lambda hand, at: at.round_wind in hand.triplets,
    ),
    Yaku(
        "haku",
        text_in("yaku", "White dragon (haku)"),
        Text("A triplet of white dragons."),
        lambda hand, _: HAKU in hand.triplets,
    ),
    Yaku(
        "hatsu",
        text_in("yaku", "Green dragon (hatsu)"),
        Text("A triplet of green dragons."),
        lambda hand, _: HATSU in hand.triplets,
    ),
    Yaku(
        "chun",
        text_in("yaku", "Red dragon (chun)"),
        Text("A triplet of red dragons."),
        lambda hand, _: CHUN in hand.triplets,
    ),
    Yaku(
        "sanshoku",
        text_in("yaku", "Three-suit runs (sanshoku)"),
        Text("One run, repeated in each suit."),
        lambda hand, _: _in_three_suits(hand.runs),
    ),
    Yaku(
        "sanshoku_doukou",
        text_in("yaku", "Three-suit triplets (sanshoku doukou)"),
        Text("A triplet of one number in each suit."),
        lambda hand, _: _in_three_suits(hand.triplets),
    ),
    Yaku(
        "toitoi",
        text_in("yaku", "All triplets (toitoi)"),
        Text("Three triplets and a pair."),
        lambda hand, _: len(hand.triplets) == 3,
    ),
    Yaku(
        "sanankou",
        text_in("yaku", "Three concealed triplets (sanankou)"),
        Text("Three triplets, none of them completed by ron."),
        _sanankou,
    ),
    Yaku(
        "chanta",
        text_in("yaku", "Outside hand (chanta)"),
        Text("Each group holds a 1, 7 or honour; needs a run and an honour."),
        lambda hand, _: _outside(hand) and _has_honours(hand),
    ),
    Yaku(
        "honroutou",
        text_in("yaku", "Terminals and honours (honroutou)"),
        Text("Only 1s, 7s and honours."),
        lambda hand, _: hand.kinds <= _OUTSIDE,
    ),
    Yaku(
        "shousangen",
        text_in("yaku", "Little three dragons (shousangen)"),
        Text("Two dragon triplets and a pair of the third dragon."),
        lambda hand, _: _dragon_triplets(hand) == 2 and hand.pair in DRAGONS,
    ),
    Yaku(
        "junchan",
        text_in("yaku", "Pure outside hand (junchan)"),
        Text("Each group holds a 1 or 7; needs a run."),
        lambda hand, _: _outside(hand) and not _has_honours(hand),
    ),
    Yaku(
        "honitsu",
        text_in("yaku", "Half flush (honitsu)"),
        Text("One suit, with honours."),
        lambda hand, _: _has_honours(hand) and _one_suit(hand),
    ),
    Yaku(
        "chinitsu",
        text_in("yaku", "Full flush (chinitsu)"),
        Text("One suit, with no honours."),
        lambda hand, _: not _has_honours(hand) and _one_suit(hand),
    ),
    Yaku(
        "kokushi",
        text_in("yaku", "Ten orphans (kokushi musou)"),
        Text("Every 1, every 7 and every wind, with one of them twice."),
        lambda hand, _: hand.groups[0].kind == "orphans",
    ),
    Yaku(
        "daisangen",
        text_in("yaku", "Big three dragons (daisangen)"),
        Text("A triplet of each dragon."),
        lambda hand, _: _dragon_triplets(hand) == 3,
    ),
    Yaku(
        "suushii",
        text_in("yaku", "Four winds (suushii)"),
        Text("All four winds: three as triplets, one as the pair."),
        lambda hand, _: hand.kinds == WINDS,
    ),
    Yaku(
        "tsuuiisou",
        text_in("yaku", "All honours (tsuuiisou)"),
        Text("Only winds and dragons."),
        lambda hand, _: hand.kinds <= HONOURS,
    ),
    Yaku(
        "chinroutou",
        text_in("yaku", "All terminals (chinroutou)"),
        Text("Only 1s and 7s."),
        lambda hand, _: hand.kinds <= TERMINALS,
    ),
    Yaku(
        "ryuuiisou",
        text_in("yaku", "All green (ryuuiisou)"),
        Text("Only the 2, 3, 4 and 6 of bamboo and green dragons."),
        lambda hand, _: hand.kinds <= _GREEN,
    ),
    Yaku(
        "first_draw",
        text_in("yaku", "First draw (tenhou, chiihou)"),
        Text("Complete on the player's very first draw."),
        lambda _, at: at.first_draw,
    ),
)
BY_ID = {yaku.id: yaku for yaku in YAKU}

# Han that come from no yaku.
_EXTRAS = {
    "dora": (text_in("yaku", "Dora"), Text("One han for each card that follows the indicator.")),
    "ura_dora": (
        text_in("yaku", "Ura-dora"),
        Text("After riichi, one han for each card that follows the hidden indicator."),
    ),
    "complete": (
        text_in("yaku", "Complete hand"),
        Text("Under these house rules, any complete hand is worth one han."),
    ),
}


def describe(line: str, *, tsumo: bool, dealer: bool) -> tuple[Text, Text]:
    """The name and meaning of one line of a score. Two yaku are named after how they were won."""
    if line in _EXTRAS:
        return _EXTRAS[line]
    _, name, meaning, _ = BY_ID[line]
    if line == "last_card":
        name = text_in("yaku", "Last draw (haitei)") if tsumo else text_in("yaku", "Last discard (houtei)")
    elif line == "first_draw":
        name = text_in("yaku", "First draw (tenhou)") if dealer else text_in("yaku", "First draw (chiihou)")
    return name, meaning
