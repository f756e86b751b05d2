import runpy

import numpy as np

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


def test_the_training_example_learns_and_enters_the_arena(monkeypatch, tmp_path):
    example = runpy.run_path(str(EXAMPLES / "train_policy.py"))
    monkeypatch.chdir(tmp_path)
    np.save("policy.npy", weights := example["train"](rounds=25, count=64))
    assert weights.any()
    result = arena("doubt", f"{EXAMPLES / 'train_policy.py'}:Player", RANDOM, games=20, runner=Runner(1))
    assert result.figures[0]["win_rate"].value > 0.6
