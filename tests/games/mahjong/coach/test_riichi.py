"""The lesson on riichi mahjong, against the `mahjong` package."""

import pytest
from mahjong.agari import Agari
from mahjong.constants import EAST, SOUTH
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.hand_calculating.scores import ScoresCalculator
from mahjong.meld import Meld

from usoneko.games.mahjong.coach.riichi import CHAPTERS, Hand, codes

EXERCISES = [each for chapter in CHAPTERS for each in chapter.exercises]


def kind(code):
    return 9 * "mpsz".index(code[1]) + int(code[0]) - 1


def valued(hand, riichi=False):
    tiles = []

    def take(cards):
        for code in codes(cards):
            tiles.append(
                next(tile for tile in range(4 * kind(code), 4 * kind(code) + 4) if tile not in tiles)
            )
        return tiles[len(tiles) - len(codes(cards)) :]

    melds = [Meld(Meld.CHI if len(set(codes(each))) > 1 else Meld.PON, take(each)) for each in hand.called]
    take(hand.concealed + hand.win)
    assert len(tiles) == 14
    config = HandConfig(
        is_riichi=riichi, player_wind=SOUTH, round_wind=EAST, options=OptionalRules(has_open_tanyao=True)
    )
    return HandCalculator().estimate_hand_value(tiles, tiles[-1], melds, config=config)


def yaku(hand):
    value = valued(hand)
    assert value.error in (None, "no_yaku")
    return [each.name for each in value.yaku or ()]


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.hand.concealed)
def test_each_exercise_has_the_packages_answer(exercise):
    hand, answer = exercise.hand, exercise.answer
    assert answer in dict(exercise.choices)
    if exercise.asks == "waits":
        held = [*map(kind, codes(hand.concealed))]
        waits = [
            new for new in range(34) if Agari().is_agari([[*held, new].count(each) for each in range(34)])
        ]
        assert waits == [*map(kind, codes(answer))]
    elif exercise.asks == "yaku":
        assert yaku(hand) == [answer] * bool(answer)
    else:
        value = valued(hand, riichi=exercise.asks != "han")
        assert {"han": value.han, "fu": value.fu, "points": value.cost["main"]}[exercise.asks] == int(answer)


def test_the_examples_and_the_figures_in_the_text():
    shown = {each.yaku: valued(each.hand) for chapter in CHAPTERS for each in chapter.examples if each.yaku}
    assert {name: ([each.name for each in value.yaku], value.han) for name, value in shown.items()} == {
        name: ([name], han)
        for name, han in {"Chiitoitsu": 2, "Ittsu": 2, "Ryanpeikou": 3, "Kokushi Musou": 13}.items()
    }
    assert shown["Chiitoitsu"].fu == 25
    assert valued(Hand("456p 789p 555m 2s", "2s", ("123p",))).han == 1
    assert yaku(Hand("123m 456p 678s 99p 34s", "2s")) == ["Pinfu"]
    assert valued(Hand("234p 888p 444z 567p 1p", "1p")).han == 3
    paid = [
        ScoresCalculator().calculate_scores(han, fu, HandConfig())["main"]
        for fu in (30, 40)
        for han in (1, 2, 3)
    ]
    assert paid == [1000, 2000, 3900, 1300, 2600, 5200]
