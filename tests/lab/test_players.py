import os
import sys

import pytest

import usoneko
from tests.lab.players import RANDOM
from usoneko.core.errors import UsonekoError
from usoneko.games import registry
from usoneko.lab.arena import arena
from usoneko.lab.players import Player, _call, import_extra
from usoneko.lab.runner import Runner


@pytest.mark.parametrize("name", ["3", "level3", "Level 3", "level-3", "level:3"])
def test_a_level_as_people_write_it(name):
    assert (Player(name).level, Player(name).is_own) == (3, False)


@pytest.mark.parametrize("game", registry.GAMES)
def test_every_yardstick_is_a_player(game):
    for name, make in registry.bots(game).YARDSTICKS.items():
        assert type(Player(name).make(game, 1)) is type(make(1, 1.0))


@pytest.mark.parametrize(
    ("factory", "got"),
    [
        (lambda: (), ()),
        (lambda seed: seed, 7),
        (lambda n: n, 7),
        (lambda seed, /: seed, 7),
        (lambda depth=2, seed=None: (depth, seed), (2, 7)),
        (lambda game, *, effort: (game, effort), ("doubt", 0.5)),
        (lambda **given: sorted(given), ["effort", "game", "seed"]),
    ],
)
def test_a_factory_gets_the_arguments_that_it_asks_for(factory, got):
    assert _call(factory, {"seed": 7, "effort": 0.5, "game": "doubt"}) == got


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("6", "there is no player “6”.*openspiel-ismcts"),
        (Player("1", float("nan")), "effort must be a number"),
        ("no_such_module:make", "No module named 'no_such_module'"),
        ("tests.lab.players:Nobody", "has no attribute 'Nobody'"),
        (r"C:\bots\mybot.py", r"as in C:\\bots\\mybot.py:make"),
        ("../nowhere.py:make", "No such file"),
        ("builtins:object", "has no attribute 'act'"),
        ("tests.lab.players:Broken", r"ZeroDivisionError: division by zero \(players.py:\d+\)"),
        ("tests.lab.players:Cheat", "Cheat chose “a1-a9”, which was refused: both players must set up"),
    ],
)
def test_a_bad_player_is_explained(player, message):
    with pytest.raises(UsonekoError, match=message):
        arena("doubt", player, RANDOM, games=2, runner=Runner(workers=1))


@pytest.mark.parametrize(
    ("file", "written"),
    [
        ("here/near_bot.py", r".\near_bot.py"),
        ("here/slash_bot.py", "./slash_bot.py"),
        ("here/my_bots/deep.py", r".\my_bots\deep.py"),
        ("v1/bot.py", r"..\v1\bot.py"),
        ("v2 (new)/bot.py", "{root}/v2 (new)/bot.py"),
        # Away from Windows, a drive is only a folder with an odd name.
        ("here/C:/bots/bot.py", r"C:\bots\bot.py") if os.name != "nt" else ("bot.py", r"{root}\bot.py"),
    ],
)
def test_a_bot_file_as_each_shell_completes_its_name(file, written, tmp_path, monkeypatch):
    for folder in (tmp_path / "here", (tmp_path / file).parent):
        folder.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(f"class make:\n    def act(self, view):\n        return {file!r}\n")
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setattr(sys, "path", [*sys.path])
    player = Player(f"{written.format(root=tmp_path)}:make")
    assert (player.make("doubt", 0).act(None), player.source()) == (file, tmp_path / file)


def test_a_game_without_a_network_takes_no_weights():
    with pytest.raises(UsonekoError, match="mahjong take no weights file"):
        Player(r"C:\runs\weights.npz").make("mahjong", 0)


def test_a_missing_extra_is_named():
    with pytest.raises(UsonekoError, match="with its “cluster” extra"):
        import_extra("cluster", "no_such_module")


def test_a_weights_file_plays_as_level_5_does_with_those_weights(tmp_path):
    from usoneko.games.doubt.engine.network.model import shipped

    shipped().save(tmp_path / "mine.npz")
    view = usoneko.start("doubt").apply(0, "setup 111222333K").apply(1, "setup K111222333").view(0)
    assert Player(str(tmp_path / "mine.npz"), 0.05).make("doubt", 3).act(view) == (
        Player("5", 0.05).make("doubt", 3).act(view)
    )
