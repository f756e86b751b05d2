import runpy

from tests.helpers import ROOT
from tests.lab.players import RANDOM
from usoneko.lab.arena import arena
from usoneko.lab.runner import Runner

EXAMPLES = ROOT / "examples"


def test_pettingzoo_example(capsys):
    runpy.run_path(str(EXAMPLES / "pettingzoo_env.py"))
    rewards = [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()]
    assert (sorted(rewards[:2]), sorted(rewards[2:])) == ([-1, 1], [-1, 0, 1])


def test_openspiel_example(capsys):
    runpy.run_path(str(EXAMPLES / "openspiel_ismcts.py"))
    move, discard = (line for line in capsys.readouterr().out.splitlines() if line.startswith("ISMCTS plays"))
    assert "1-" in move
    assert "discard" in discard


def test_own_bot_example(monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    result = arena(
        "doubt", "arena_bot:Sceptic", RANDOM, games=4, options={"pieces": "1223K"}, runner=Runner(1)
    )
    assert result.figures[0]["lie_rate"].value == 0
    assert result.figures[0]["doubts_per_game"].value > 0
