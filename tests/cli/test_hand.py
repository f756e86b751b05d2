import json
import os

from typer.testing import CliRunner

from tests.helpers import run_usoneko
from usoneko.cli.main import build_app


def hand(line):
    result = CliRunner().invoke(build_app(), ["hand", *line.split()], catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def test_json_for_ten_and_eleven_cards():
    reply = json.loads(hand("34m 456p 777s 東東 --json"))
    assert (reply["shanten"], reply["useful"]) == (0, ["2m", "5m"])
    assert json.loads(hand("34m456p777s115z --dragons --json"))["discards"][0]["card"] == "5z"


def test_every_option_reaches_the_score():
    def reply(options):
        return json.loads(hand(f"34m456p777s22z --win 5m --json {options}"))

    full = reply("--tsumo --double-riichi --ippatsu --indicator 2m --ura-indicator 6s --seat 1z --players 3")
    assert (full["yaku"], full["han"], full["points"]) == (["double_riichi", "ippatsu", "tsumo"], 8, 24000)
    assert full["payments"] == [{"payer": "non_dealer", "count": 2, "points": 12000}]
    assert reply("--riichi --last-card")["yaku"] == ["riichi", "last_card"]
    assert reply("--first-draw")["yaku"] == ["first_draw"]
    assert reply("--house-rules first-steps")["han"] == 1
    assert json.loads(hand("34m456p77s222z --win 5m --round 2z --seat none --json"))["yaku"] == ["round_wind"]


def test_the_report_explains_the_score():
    text = hand("111m456p35s66m --win 4s --tsumo")
    assert "Tsumo on 4s: 111m 456p 345s 66m" in text
    assert "Self-draw (tsumo): Drew the winning card from the wall." in text
    assert "The other 2 players pay 300 each.\nWith the shares rounded up, the winner takes 1,100." in text
    assert "riichi would give you one" in hand("111m456p35s66m --win 4s")
    assert "Ready, waiting on 4s×4 (4 in all)" in hand("111m456p35s66m")


def test_a_mistake_is_one_line_in_the_users_language_and_status_2():
    result = run_usoneko(
        "hand", "123m456p89s11z", env={**os.environ, "USONEKO_LANG": "ja", "PYTHONUTF8": "1"}
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == "usoneko: 8s という牌はありません。ハーフ麻雀に8と9はありません\n"


def test_draws_add_the_win_chance_and_expected_points():
    [row] = json.loads(hand("34m456p777s11z --draws 2 --json"))["chances"]["rows"]
    assert row["win"] == round(1 - 82 / 90 * 81 / 89, 4)
    assert row["quiet_points"] == round((1 - 82 / 90 * 81 / 89) * 1100)
    assert "2z: ready 100.0%, win 9.0%" in hand("34m456p777s112z --draws 1")


def test_the_flags_of_a_win_need_a_winning_card():
    refused = run_usoneko("hand", "345m456p777s11z", "--riichi", "--tsumo")
    assert refused.returncode == 2 and "--tsumo, --riichi applies to a win" in refused.stderr
    assert run_usoneko("hand", "34m456p777s11z+5m", "--riichi").stdout == (
        run_usoneko("hand", "34m456p777s11z", "--win", "5m", "--riichi").stdout
    )


def test_help_shows_no_type_for_a_switch():
    assert "bool" not in run_usoneko("hand", "--help").stdout.lower()
