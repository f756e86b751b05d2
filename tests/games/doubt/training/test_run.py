import csv
from xml.etree import ElementTree

import numpy as np
import pytest
from typer.testing import CliRunner

from usoneko.cli.main import build_app
from usoneko.core.errors import OptionError
from usoneko.games.doubt.engine.network.model import Network, shipped
from usoneko.games.doubt.training import checkpoint
from usoneko.games.doubt.training.curve import win_rate
from usoneko.games.doubt.training.hardening import Hardening
from usoneko.games.doubt.training.rollouts import Opponent
from usoneko.games.doubt.training.run import run
from usoneko.games.doubt.training.trainer import Settings, Trainer

TINY = Settings(seed=3, decisions=900, games=4, steps=10)


def train(*args):
    return CliRunner().invoke(build_app(), ["train", *map(str, args)], catch_exceptions=False)


@pytest.mark.parametrize("begin", [lambda: Trainer(TINY), lambda: Hardening(TINY, shipped())])
def test_a_resumed_run_ends_exactly_like_an_unbroken_one(tmp_path, begin):
    unbroken, broken, resumed = begin(), begin(), begin()
    run(unbroken, tmp_path / "unbroken", lambda _: None)
    broken.advance()
    checkpoint.save(broken, tmp_path / "checkpoint.npz")
    reports = []
    run(resumed, tmp_path, lambda trainer: reports.append(trainer.decisions))
    assert reports[0] == broken.decisions < resumed.decisions
    assert resumed.curve == unbroken.curve
    assert (
        Network.load(tmp_path / "weights.npz").digest()
        == unbroken.average.digest()
        != broken.average.digest()
    )


def test_a_short_run_learns():
    trainer = Trainer(Settings(decisions=45_000, games=24, steps=20, chunks=10, rate=(6e-3, 3e-3)))
    while not trainer.done:
        trainer.advance()
    assert win_rate(trainer.curve[-3:], Opponent.STYLES) > win_rate(trainer.curve[:3], Opponent.STYLES) + 0.1


def test_the_command_writes_weights_and_a_curve(tmp_path):
    assert "weights.npz" in train(tmp_path / "a", "--decisions", 2000).stdout
    rows = list(csv.DictReader((tmp_path / "a" / "curve.csv").read_text().splitlines()))
    assert int(rows[-1]["decisions"]) >= 2000
    assert ElementTree.parse(tmp_path / "a" / "curve.svg").find("{*}polyline") is not None
    train(tmp_path / "b", "--decisions", 500, "--exploit", tmp_path / "a" / "weights.npz")
    assert (
        Network.load(tmp_path / "b" / "weights.npz").digest()
        != Network.load(tmp_path / "a" / "weights.npz").digest()
    )


def test_another_runs_folder_is_left_alone(tmp_path):
    train(tmp_path, "--decisions", 100)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(OptionError, match="other settings"):
        train(tmp_path, "--decisions", 100, "--seed", 2)
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}
    (tmp_path / "checkpoint.npz").unlink()
    with pytest.raises(OptionError, match="would be overwritten"):
        train(tmp_path, "--decisions", 100)


@pytest.mark.parametrize("damage", ["empty", "text", "cut", "other arrays"])
def test_a_damaged_file_is_refused(tmp_path, damage):
    path = tmp_path / "checkpoint.npz"
    np.savez(path, other=np.zeros(300))
    path.write_bytes(
        {"empty": b"", "text": b"hello", "cut": path.read_bytes()[:99]}.get(damage, path.read_bytes())
    )
    with pytest.raises(OptionError, match="damaged"):
        train(tmp_path, "--decisions", 100)
    with pytest.raises(OptionError, match="does not hold weights"):
        train(tmp_path / "new", "--exploit", path)


def test_the_command_hardens_a_network(tmp_path):
    with pytest.raises(OptionError, match="not both"):
        train(tmp_path, "--harden", "shipped", "--exploit", "shipped")
    train(tmp_path, "--decisions", 500, "--harden", "shipped")
    assert Network.load(tmp_path / "weights.npz").digest() != shipped().digest()
