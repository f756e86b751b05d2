import pytest

from tests.helpers import vectors
from usoneko.core.errors import UsonekoError
from usoneko.games.mahjong.tools.calculator import calculate


def test_every_conformance_win():
    for case in vectors("mahjong_wins"):
        request = {
            key: case[key] for key in ("hand", "win", "dragons", "tsumo", "riichi", "round", "indicator")
        }
        reply = calculate({**request, "seat": case["seat"] or "none"})
        assert (sorted(reply["yaku"]), reply["han"], reply["points"]) == (
            case["yaku"],
            case["han"],
            case["points"],
        )


def test_ten_cards_give_the_useful_ones_less_those_in_sight():
    reply = calculate({"hand": "34m456p777s11z", "indicator": "5m"})
    assert (reply["shanten"], reply["useful"], reply["unseen"]) == (0, ["2m", "5m"], {"2m": 4, "5m": 3})


def test_eleven_cards_give_the_discards_ranked():
    discards = calculate({"hand": "123m456p3466s1z"})["discards"]
    assert [(each["card"], each["shanten"], each["count"]) for each in discards[:2]] == [
        ("1z", 0, 8),
        ("4s", 1, 23),
    ]
    assert calculate({"hand": "123m456p34566s"})["shanten"] == -1


def test_tsumo_shares_are_rounded_up():
    reply = calculate({"hand": "111m456p35s66m", "win": "4s", "tsumo": True})
    assert [tuple(share.values()) for share in reply["payments"]] == [
        ("dealer", 1, 500),
        ("non_dealer", 2, 300),
    ]
    assert (reply["points"], reply["total"]) == (1000, 1100)


def test_a_hand_with_no_yaku_pays_nothing_and_says_why():
    reply = calculate({"hand": "111m456p35s66m", "win": "4s"})
    assert (reply["han"], reply["payments"], reply["why"]["code"]) == (0, [], "no_yaku")


def test_the_winning_card_follows_the_hands_convention():
    assert calculate({"hand": "一二三①②③１２東東", "win": "３", "seat": "南"})["win"] == "3s"


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"hand": "123m456p77s"}, "but this has 8"),
        ({"hand": "123m456p77s111z", "win": "1z"}, "besides the winning one, but this has 11"),
        ({"hand": "1111m234p567s", "win": "1m"}, "fifth copy of 1m"),
        ({"hand": "1111m234p567s", "indicator": "1m"}, "fifth copy of 1m"),
        ({"hand": "123m456p77s55z"}, "5z is a dragon"),
        ({"win": "7"}, "no suit"),
        ({"win": "1m"}, "1m does not complete this hand, which waits on 7s, 1z"),
        ({"win": "7s", "ippatsu": True}, "ippatsu needs riichi"),
        ({"win": "7s", "ura_indicator": "1m"}, "only after riichi"),
        ({"win": "7s", "first_draw": True, "riichi": True}, "first draw"),
        ({"seat": "3z", "players": 2}, "a table of 2 has no seat “3z”"),
        ({"round": "5m"}, "round must be a wind"),
    ],
)
def test_mistakes_are_named(request_, cause):
    with pytest.raises(UsonekoError, match=cause):
        calculate({"hand": "123m456p77s11z", **request_})
