import json
import re

import pytest

from tests.helpers import run_usoneko
from tests.lab.players import MAHJONG_FIRST, RANDOM, RESIGNER, Resigner
from usoneko.core.balance import Row, dots
from usoneko.core.stats import Estimate
from usoneko.core.text import Text
from usoneko.games.doubt.research import balance as doubt
from usoneko.games.mahjong.research import balance as mahjong
from usoneko.lab.balance.report import axis, html
from usoneko.lab.balance.study import study
from usoneko.lab.players import Player
from usoneko.lab.runner import Runner


@pytest.mark.parametrize(
    ("figure", "format", "even", "ticks"),
    [
        ((0.5, 0.42, 0.58), ".0%", 0.5, ["40%", "45%", "50%", "55%", "60%"]),
        ((0.004, 0.001, 0.012), ".1%", None, ["0.0%", "0.5%", "1.0%", "1.5%"]),
        ((-0.1, -0.25, 0.05), "+.2f", 0, ["-0.3", "-0.2", "-0.1", "0.0", "0.1"]),
        ((5200, None, None), ",.0f", None, ["0", "2,000", "4,000", "6,000"]),
        ((None, None, None), ".0%", None, ["0%", "50%"]),
    ],
)
def test_an_axis_has_round_ticks_around_every_interval(figure, format, even, ticks):
    scale = axis(dots("x", Text("x"), format, even=even), [Row(None, {"x": Estimate(*figure)})])
    assert [f"{tick:{scale.format}}" for tick in scale.ticks] == ticks


def test_the_command_writes_a_page_that_needs_nothing_else(tmp_path):
    flags = f"--pieces 1223K --no-orthogonal --games 3 --player {RANDOM} --workers 1 --json"
    data = json.loads(run_usoneko("balance", "doubt", *flags.split(), cwd=tmp_path).stdout)
    page = (tmp_path / "balance-doubt.html").read_text(encoding="utf-8")
    assert [variant["name"] for variant in data["variants"]] == ["1223K", "1223K, drops"]
    assert f"{data['variants'][1]['figures']['lie_rate']['value']:.1%} <small>[" in page
    assert "describe bots" in page
    assert re.findall(r"<script|src=|url\(|@import|href=\S+", page) == ['href="data:,">']


def test_a_report_that_cannot_be_written_is_refused_before_the_run(tmp_path):
    done = run_usoneko("balance", "mahjong", "--games", 10000, "-o", tmp_path / "missing" / "report.html")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_a_file_name_stays_text_in_either_language(tmp_path):
    (rules := tmp_path / "a&lt;b.toml").write_text("dora = false\n")
    result = study(
        "mahjong", mahjong.variants([2], False, 1, [str(rules)]), Player(MAHJONG_FIRST), 1, 0, Runner(1)
    )
    assert "2 players, a&amp;lt;b.toml" in html(result, "en")
    assert "2人、a&amp;lt;b.toml" in html(result, "ja")


def test_a_player_that_never_moves_still_gets_a_report():
    result = study("doubt", doubt.variants(["cats"], (), False, False), Player(RESIGNER), 2, 0, Runner(1))
    assert "None" not in html(result, "en")


def resigning(bot):
    return Resigner()


@pytest.mark.parametrize("games", [99, 100])
def test_too_few_games_are_not_reported_as_a_fair_game(games, monkeypatch):
    monkeypatch.setattr(
        doubt, "lineups", lambda variant, deal: [[(resigning, None), (None, resigning)][deal % 2]]
    )
    result = study("doubt", doubt.variants((), ["1223K"], False, False), Player(RANDOM), games, 0, Runner(1))
    (finding,) = result.to_data()["findings"]
    assert finding.startswith("Too few matches to judge" if games < 100 else "No variant is shown to favour")
    assert finding in html(result, "en")


def test_two_mahjong_matches_say_nothing_about_seats():
    result = study("mahjong", mahjong.variants([2], False, 1), Player(MAHJONG_FIRST), 2, 0, Runner(1))
    assert str(result.findings[0]).startswith("Too few matches")
    assert not any("seat" in finding.message.lower().replace("per seat", "") for finding in result.findings)
