"""The rules page's example hands, against the scorer."""

import pytest

from usoneko.games.mahjong.pages import facts
from usoneko.games.mahjong.rules.yaku import BY_ID
from usoneko.games.mahjong.tools.examples import EXAMPLES, example

# What an example scores besides its own yaku.
COMPANIONS = {
    "ippatsu": {"riichi"},
    "iipeikou": {"pinfu"},
    "sanshoku_doukou": {"toitoi"},
    "sanankou": {"toitoi"},
    "honroutou": {"toitoi"},
    "shousangen": {"haku", "hatsu", "honitsu"},
    "suushii": {"tsuuiisou"},
}


def test_every_yaku_has_an_example():
    assert EXAMPLES.keys() == BY_ID.keys()
    assert sum(map(len, facts()["yaku_by_han"].values())) == len(BY_ID)


@pytest.mark.parametrize("yaku", EXAMPLES)
def test_an_example_scores_its_yaku_and_nothing_unexpected(yaku):
    assert set(example(yaku)["yaku"]) == {yaku} | COMPANIONS.get(yaku, set())


def test_the_hands_in_the_text_are_what_it_says():
    page = facts()
    assert (page["ready"]["shanten"], page["ready"]["useful"]) == (0, ["2p", "5p"])
    assert sorted(group["kind"] for group in page["complete"]["groups"]) == ["pair", "run", "run", "triplet"]
    worked = page["worked"]
    assert [line["id"] for line in worked["lines"]] == ["riichi", "tsumo", "tanyao", "pinfu", "dora"]
    assert (worked["han"], worked["points"]) == (5, 8000)
    assert [(share["payer"], share["count"], share["points"]) for share in worked["payments"]] == [
        ("dealer", 1, 4000),
        ("non_dealer", 2, 2000),
    ]
