"""The pages that Half Mahjong adds. The rules page's hands, han and points all come from the scorer."""

from functools import cache
from typing import NamedTuple

from usoneko.core.pages import Page
from usoneko.core.text import Json, Text
from usoneko.games.mahjong.rules import house_rules
from usoneko.games.mahjong.rules.scoreboard import NOT_READY_TOTAL
from usoneko.games.mahjong.rules.yaku import YAKU
from usoneko.games.mahjong.tools.calculator import calculate

_PLAIN = ("123m567p46s33z", "5s")  # a hand with no yaku of its own

# For each yaku: ten cards, the winning card, and whatever else must be so. South wins, in the East round.
EXAMPLES: dict[str, tuple[str, ...]] = {
    "riichi": (*_PLAIN, "riichi"),
    "double_riichi": (*_PLAIN, "double_riichi"),
    "ippatsu": (*_PLAIN, "riichi", "ippatsu"),
    "tsumo": (*_PLAIN, "tsumo"),
    "last_card": (*_PLAIN, "last_card"),
    "tanyao": ("234m555p46s22s", "5s"),
    "pinfu": ("123m567p34s33z", "5s"),
    "iipeikou": ("22334m567s44z", "4m"),
    "seat_wind": ("123m46p77s222z", "5p"),
    "round_wind": ("567m13p44s111z", "2p"),
    "haku": ("234m57p11s555z", "6p"),
    "hatsu": ("123p46s77m666z", "5s"),
    "chun": ("345m12s66p777z", "3s"),
    "sanshoku": ("345m345p35s44z", "4s"),
    "sanshoku_doukou": ("333m333p33s44z", "3s"),
    "toitoi": ("222m777p55s33z", "5s"),
    "sanankou": ("111m444p666s3z", "3z"),
    "chanta": ("123m567p12s44z", "3s"),
    "honroutou": ("111m777p11s33z", "1s"),
    "shousangen": ("24p555666z77z", "3p"),
    "junchan": ("123m567p12s77s", "3s"),
    "honitsu": ("12346p333z44z", "5p"),
    "chinitsu": ("1234446677s", "7s"),
    "kokushi": ("17m17p17s1233z", "4z"),
    "daisangen": ("33p55566677z", "7z"),
    "suushii": ("1112223344z", "3z"),
    "tsuuiisou": ("1113335577z", "5z"),
    "chinroutou": ("111m777p1177s", "1s"),
    "ryuuiisou": ("23466s22s666z", "6s"),
    "first_draw": (*_PLAIN, "first_draw"),
}

# The hands that the text discusses.
READY = "34p567s111z33m"
WORKED = {"hand": "234m345p45s66p", "win": "6s", "riichi": True, "tsumo": True, "indicator": "1m"}


class Entry(NamedTuple):
    id: str
    name: Text
    meaning: Text
    example: Json


def scored(request: Json) -> Json:
    reply = calculate(request)
    assert reply["kind"] == "win"
    return reply


def example(yaku: str) -> Json:
    hand, win, *switches = EXAMPLES[yaku]
    return scored({"hand": hand, "win": win, "dragons": True, **dict.fromkeys(switches, True)})


@cache
def facts() -> dict[str, object]:
    rules = house_rules.built_in("standard")
    by_han: dict[int, list[Entry]] = {}
    for yaku in sorted(YAKU, key=lambda yaku: rules.han[yaku.id]):
        entry = Entry(yaku.id, yaku.name, yaku.meaning, example(yaku.id))
        by_han.setdefault(rules.han[yaku.id], []).append(entry)
    return {
        "yaku_by_han": by_han,
        "limit": house_rules.LIMIT,
        "steps": [(han, points, rules.points_for(han, dealer=True)) for han, points in rules.points.items()],
        "not_ready": list(NOT_READY_TOTAL.values()),
        "ready": calculate({"hand": READY}),
        "complete": scored({"hand": READY, "win": "2p"}),
        "worked": scored(WORKED),
    }


PAGES = [
    Page("rules/mahjong", "mahjong/rules.html", facts),
    Page("calculator", "mahjong/calculator.html"),
    Page("drills", "mahjong/drills.html"),
]
