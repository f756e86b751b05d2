import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
import typer
from typer.testing import CliRunner

import usoneko
from tests.helpers import ROOT, run_usoneko
from usoneko.cli.main import build_app
from usoneko.cli.terminal.play import TerminalMatch
from usoneko.cli.terminal.replay import show_replay
from usoneko.cli.terminal.saved import Seating, open_record, seating_of
from usoneko.core.record import Record, computer_name, write_record
from usoneko.games import library, registry
from usoneko.games.mahjong import terminal as mahjong_terminal

FIXTURES = {game: ROOT / f"tests/fixtures/record-v1-{game}.txt" for game in registry.GAMES}


def commands(group, path=()):
    yield path
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, (*path, name))


@pytest.mark.parametrize("path", [*commands(typer.main.get_command(build_app()))], ids=" ".join)
def test_every_command_has_help_with_an_example(path):
    result = CliRunner().invoke(build_app(), [*path, "--help"])
    assert result.exit_code == 0
    assert "Example" in result.output


def test_help_shows_no_switch_as_taking_a_value():
    shown = run_usoneko("store", "prune", "--help").stdout
    assert "--dry-run" in shown and "<bool>" not in shown


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", registry.GAMES)
def test_a_whole_match_at_the_keyboard(game, language, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("USONEKO_LANG", language)
    match = TerminalMatch(
        usoneko.start(game, seed=1), Seating(seat=1, level=1), tmp_path / "match.txt", seed=1
    )
    player = usoneko.bot(game, level=1, seed=2)
    monkeypatch.setattr("builtins.input", lambda _: str(player.act(match.state.view(1))).upper())
    match.run()
    assert open_record(tmp_path / "match.txt").state.outcome == match.state.outcome is not None
    shown = capsys.readouterr().out
    assert {"en": "The match goes to", "ja": "の勝ちです"}[language] in shown
    assert "{" not in shown


def test_a_typo_asks_again_and_the_end_of_input_can_be_resumed(tmp_path):
    play = ("play", "doubt", "--level", 1, "--data", tmp_path)
    first = run_usoneko(*play, "--seat", 0, "--seed", 1, input="help\nsetpu\n111222333k\na1-a9\na1a2\n")
    assert first.returncode == 0
    for words in ("call a lie", "cannot read “setpu”", "moves 1, 2 or 3 squares", "You: a1-a2", "--resume"):
        assert words in first.stdout
    assert "\x1b" not in first.stdout
    (path,) = (tmp_path / "terminal").iterdir()
    steps = [*open_record(path).state.steps]
    ending = run_usoneko(*play, "--resume", input="resign\nresign\n").stdout
    assert "Game 2 goes to Computer: You resigned.\nThe match goes to Computer" in ending
    assert open_record(path).state.steps[: len(steps)] == steps
    assert "no unfinished match" in run_usoneko(*play, "--resume").stderr


def test_ctrl_c_leaves_a_saved_match(tmp_path):
    path = tmp_path / "match.txt"
    command = [
        sys.executable,
        "-um",
        "usoneko",
        "play",
        "mahjong",
        "--level",
        "1",
        "--seat",
        "1",
        "--record",
        path,
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(
        [*command, "--seed", "1"], **pipes, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        shown = b""
        while not shown.endswith(b"> ") and (more := process.stdout.read1()):
            shown += more
        process.send_signal(signal.SIGINT)
        # A signal that lands between the prompt and the read is seen only when the read returns.
        with suppress(BrokenPipeError):
            os.write(process.stdin.fileno(), b"\n")
        process.wait(120)
        assert b"The match is saved" in process.stdout.read()
    assert process.returncode == 0
    assert open_record(path).state.to_act == (1,)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("play", "doubt", "--pieces", "12K"), "5 to 12 pieces"),
        (("play", "mahjong", "--seat", 4), "seats are 0 to 3"),
        (("play", "doubt", "--record", FIXTURES["doubt"]), "exists: add --resume"),
        (("play", "doubt", "--resume", "--record", FIXTURES["mahjong"]), "is a match of mahjong"),
        (("play", "doubt", "--record", "nowhere/match.txt"), "cannot save the match in nowhere/match.txt"),
        (("backup", "copy.sqlite3", "--data", "~no-such-user"), "there is no store in ~no-such-user"),
        (("replay", "nowhere.txt"), "cannot read nowhere.txt"),
        (("replay", FIXTURES["doubt"], "--seat", 2), "no seat 2"),
        (("review", ROOT / "LICENSE"), "line 1: a record begins"),
    ],
)
def test_a_mistake_gets_one_line(args, cause):
    result = run_usoneko(*args, input="")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr


@pytest.mark.parametrize("game", registry.GAMES)
def test_replay_as_json_is_the_view(game):
    state = open_record(FIXTURES[game]).state
    run = CliRunner().invoke
    assert run(build_app(), ["replay", str(FIXTURES[game]), "--seat", "1", "--json"]).output.strip() == (
        state.view(1).to_json()
    )
    whole = json.loads(run(build_app(), ["replay", str(FIXTURES[game]), "--json"]).output)
    assert whole["steps"] == [[*step] for step in state.steps]


def test_replay_marks_lies_and_keeps_names_as_text(capsys):
    state = usoneko.start("doubt", pieces="1122K").apply(0, "setup 11K22").apply(1, "setup 22K11")
    show_replay(Record(state.apply(0, "a1-a3"), ("[red]Tama", None)), None)
    shown = capsys.readouterr().out
    assert "[red]Tama: a1-a3 (distance 2)\n  That was a lie." in shown
    assert "The match is unfinished." in shown


def doubt_twins():
    for row in ("22K11", "K1212"):
        state = usoneko.start("doubt", pieces="1122K").apply(0, "setup 11K22").apply(1, f"setup {row}")
        yield state.apply(0, "a1-a3").apply(1, "b5-b3")


def mahjong_twins():
    (wall,) = usoneko.start("mahjong", players=2, seed=1).recorded_options()["walls"]
    swapped = wall[:20] + wall[100:120] + wall[40:100] + wall[20:40] + wall[120:]  # seat 1's ten cards
    for each in (wall, swapped):
        state = usoneko.start("mahjong", players=2, walls=[each])
        yield state.apply(0, state.legal(0)[0])


@pytest.mark.parametrize("twins", [doubt_twins, mahjong_twins])
def test_twins_are_retold_alike_to_a_seat(twins, capsys):
    told = {0: [], None: []}
    for state in twins():
        for seat, versions in told.items():
            show_replay(Record(state, (None, None)), seat)
            versions.append(capsys.readouterr().out)
    assert told[0][0] == told[0][1]
    assert told[None][0] != told[None][1]


@pytest.mark.parametrize("game", registry.GAMES)
def test_hint_and_review(game, tmp_path, monkeypatch, capsys):
    state = [*library.replay(open_record(FIXTURES[game]).state)][8]
    typed = iter(["hint", "quit"])
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    seat = state.to_act[0]
    TerminalMatch(state, Seating(seat, level=1), tmp_path / "match.txt", seed=1).run()
    assert f"Hint: {registry.advisor(game).hint(state.view(seat)).action}." in capsys.readouterr().out
    review = CliRunner().invoke(build_app(), ["review", str(tmp_path / "match.txt")], catch_exceptions=False)
    assert review.output.count("Review for") == 1
    assert len(review.output.splitlines()) > 3


def test_a_broken_character_asks_again_and_a_closed_input_saves(tmp_path):
    command = [sys.executable, "-m", "usoneko", "play", "doubt", "--level", "1", "--data", tmp_path]
    strict = {"env": os.environ | {"PYTHONIOENCODING": "utf-8:strict"}, "capture_output": True, "check": True}
    broken = subprocess.run(command, input="ダ".encode()[:2] + "\nＳＨＵＦＦＬＥ\n".encode(), **strict)
    assert broken.stdout.count(b"cannot read") == broken.stdout.count(b"You: setup") == 1
    closed = subprocess.run(command, preexec_fn=lambda: os.close(0), **strict)
    assert b"The match is saved" in closed.stdout


def test_a_card_that_cannot_be_gets_its_own_refusal(tmp_path):
    play = ["play", "mahjong", "--seat", "0", "--seed", "1", "--data", str(tmp_path)]
    shown = CliRunner().invoke(build_app(), play, input="8m\n5\nriichi\n").output
    for cause in ("no 8s or 9s", "“5” have no suit", "“riichi” is not an action"):
        assert cause in shown


def test_a_downloaded_record_is_played_on_in_a_copy_and_a_saved_one_in_place(tmp_path):
    path, state = tmp_path / "match.txt", usoneko.start("doubt", pieces="1122K")
    resume = ["play", "doubt", "--resume", "--record", str(path), "--data", str(tmp_path)]
    for name, comment, steps in [("Tama", "", 0), (None, "# my notes\n", 0), (None, "", 1)]:
        path.write_text(write_record(state, [computer_name(1), name]) + comment, "utf-8")
        assert seating_of(open_record(path)) == Seating(seat=1, level=1)
        assert CliRunner().invoke(build_app(), resume, input="").exit_code == 0
        assert len(open_record(path).state.steps) == steps


def test_a_mahjong_result_adds_up_with_its_deposits():
    state, bot = usoneko.start("mahjong", players=2, seed=3), usoneko.bot("mahjong", level=2, seed=1)
    while state.to_act:
        state = state.apply(seat := state.to_act[0], bot.act(state.view(seat)))
    events, start = json.loads(state.view(None).to_json())["events"], sum(state.scores) // 2
    told = [str(line) for event in events for line in mahjong_terminal.describe(event, ["Aki", "Ben"])]
    changes = [int(line.split()[-1].replace(",", "")) for line in told if line.startswith("  Aki  ")]
    left = events[-1]["deposits"] * (state.outcome.winner == 0)
    assert -1000 in changes and start + sum(changes) + left == state.scores[0]


def test_a_mahjong_replay_shows_each_deal_and_what_a_win_came_to(capsys):
    record = open_record(FIXTURES["mahjong"])
    show_replay(record, None)
    shown = capsys.readouterr().out
    dealt = " ".join(next(library.replay(record.state)).view(1).snapshot().seats[1].hand)
    assert dealt in shown.partition("discard")[0]
    assert "In all 4 han, 8,000 points." in shown
