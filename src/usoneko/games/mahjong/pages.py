"""The pages that Half Mahjong adds. The rules page's hands, han and points all come from the scorer."""

from functools import cache
from typing import NamedTuple

from usoneko.core.pages import Page
from usoneko.core.text import Json, Text
from usoneko.games.mahjong.coach import riichi
from usoneko.games.mahjong.rules import house_rules
from usoneko.games.mahjong.rules.scoreboard import NOT_READY_TOTAL
from usoneko.games.mahjong.rules.yaku import YAKU
from usoneko.games.mahjong.tools.calculator import calculate
from usoneko.games.mahjong.tools.examples import READY, example, figures


class Entry(NamedTuple):
    id: str
    name: Text
    meaning: Text
    example: Json


@cache
def facts() -> dict[str, object]:
    rules = house_rules.built_in("standard")
    by_han: dict[int, list[Entry]] = {}
    for yaku in sorted(YAKU, key=lambda yaku: rules.han[yaku.id]):
        entry = Entry(yaku.id, yaku.name, yaku.meaning, example(yaku.id))
        by_han.setdefault(rules.han[yaku.id], []).append(entry)
    return {
        "yaku_by_han": by_han,
        "starting_score": rules.starting_score,
        "limit": house_rules.LIMIT,
        **figures(rules),
        "not_ready": list(NOT_READY_TOTAL.values()),
        "ready": calculate({"hand": READY}),
        "complete": calculate({"hand": READY, "win": "2p"}),
    }


PAGES = [
    Page("rules/mahjong", "mahjong/rules.html", facts),
    Page("calculator", "mahjong/calculator.html"),
    Page("drills", "mahjong/drills.html"),
    Page("daily/mahjong", "mahjong/daily.html"),
    Page("scorekeeper", "mahjong/scorekeeper.html"),
    Page("can-i-win", "mahjong/can-i-win.html"),
    Page("learn/riichi", "mahjong/riichi.html", riichi.facts),
]
