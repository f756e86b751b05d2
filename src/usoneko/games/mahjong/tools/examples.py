"""A hand for each yaku, for the rules page and the printed crib. Their han come from the scorer."""

from usoneko.core.text import Json
from usoneko.games.mahjong.rules.house_rules import HouseRules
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


def example(yaku: str, rules: HouseRules | None = None) -> Json:
    hand, win, *switches = EXAMPLES[yaku]
    request = {"hand": hand, "win": win, "dragons": True, "house_rules": rules}
    return calculate(request | dict.fromkeys(switches, True))


def figures(rules: HouseRules) -> Json:
    """All that house rules change on the rules page."""
    return {
        "examples": {yaku: example(yaku, rules) for yaku in EXAMPLES if rules.han[yaku]},
        "steps": [(han, points, rules.points_for(han, dealer=True)) for han, points in rules.points.items()],
        "worked": calculate(WORKED | {"house_rules": rules}),
    }
