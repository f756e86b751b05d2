import pytest

from tests.lab.players import MAHJONG_FIRST
from usoneko.games.mahjong.research import balance as mahjong
from usoneko.lab.balance.study import study
from usoneko.lab.players import Player
from usoneko.lab.runner import Runner


def test_what_is_not_given_is_varied():
    labels = [str(variant.label) for variant in mahjong.variants()]
    assert len(set(labels)) == 10
    assert labels[-3:] == ["5 players, dragons", "4 players, two rounds", "4 players, first-steps"]


def test_house_rules_are_compared_with_the_standard_ones(tmp_path):
    (rules := tmp_path / "club.toml").write_text("[yaku]\ntsumo = 0\n")
    chosen = mahjong.variants([3], dragons=False, house_rules=[str(rules)])
    result = study("mahjong", chosen, Player(MAHJONG_FIRST), 6, 1, Runner(1))
    standard, club = ({name: figure.value for name, figure in row.figures.items()} for row in result.rows)
    assert str(chosen[1].label) == "3 players, club.toml"
    assert standard["yaku.tsumo"] == pytest.approx(1 - standard["ron_share"])
    assert standard["yaku.tsumo"] > club["yaku.tsumo"] == 0
    assert sum(standard[f"seat_edge.{seat}"] for seat in range(3)) == pytest.approx(0)
    assert standard["discards_per_hand"] == pytest.approx(3 * standard["discards_per_player"])
