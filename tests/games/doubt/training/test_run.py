import csv
import importlib.util
from xml.etree import ElementTree

import numpy as np
import pytest
from typer.testing import CliRunner

from usoneko.cli.main import build_app
from usoneko.core.errors import OptionError
from usoneko.games.doubt.engine.network.layers import QUICK_SHAPES
from usoneko.games.doubt.engine.network.model import FIRST_SHIPPED, Network, shipped
from usoneko.games.doubt.training import run as running
from usoneko.games.doubt.training.pool import duel
from usoneko.games.doubt.training.run import run
from usoneko.games.doubt.training.trainer import Settings, Trainer, settings_for

TINY = Settings(seed=3, decisions=700, tables=8)


def train(*args):
    return CliRunner().invoke(build_app(), ["train", *map(str, args)], catch_exceptions=False)


class Killed(Exception):
    pass


def test_a_killed_run_goes_on_from_its_checkpoint(tmp_path, monkeypatch):
    def state(trainer):
        tensors = [trainer.weights, trainer.average]
        tensors += [each for optimiser in trainer.optimisers for each in optimiser.state.values()]
        return (
            [*trainer.curve],
            trainer.brake,
            sorted(t.abs().sum().item() for each in tensors for t in each.values()),
        )

    def die_in_the_second_round(trainer):
        if len(trainer.curve) == 2:
            raise Killed
        before.append(state(trainer))

    before, after = [], []
    monkeypatch.setattr(running, "_SECONDS_BETWEEN_SAVES", -1)
    with pytest.raises(Killed):
        run(tmp_path, TINY, report=die_in_the_second_round)
    resumed = run(tmp_path, TINY, report=lambda trainer: after.append(state(trainer)))
    assert after[0] == before[-1] != before[0]
    assert resumed.decisions >= TINY.decisions


def test_a_seed_repeats_a_run(tmp_path):
    one, again = (run(tmp_path / name, TINY, shipped_quick()).averaged().digest() for name in "ab")
    assert one == again != shipped_quick().digest()


def shipped_quick():
    return Network({name: shipped().weights[name] for name in QUICK_SHAPES})


def test_a_short_run_learns(tmp_path):
    untrained = running.first_network(None, 1)
    trained = run(tmp_path, Settings(seed=1, decisions=20_000, tables=64, rate=(8e-3, 4e-3))).averaged()
    assert sum(duel(trained, untrained, 300)) >= 210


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
    train(tmp_path, "--decisions", 1, "--harden", "shipped")
    assert Network.load(tmp_path / "weights.npz").digest() != shipped().digest()


def test_hardening_against_a_best_response_plays_it_and_itself(tmp_path):
    with pytest.raises(OptionError, match="needs --harden"):
        train(tmp_path, "--against", FIRST_SHIPPED)
    train(tmp_path, "--decisions", 12_000, "--harden", "shipped", "--against", FIRST_SHIPPED)
    rows = list(csv.DictReader((tmp_path / "curve.csv").read_text().splitlines()))
    assert any(row["wins_against_frozen"] for row in rows) and any(row["wins_against_quirky"] for row in rows)
    with pytest.raises(OptionError, match="other settings"):
        train(tmp_path, "--decisions", 12_000, "--harden", "shipped")


def test_a_league_keeps_its_responses_through_a_kill(tmp_path, monkeypatch):
    def die_after_a_round(trainer):
        if trainer.curve and trainer.settings.league:
            raise Killed

    def responses():
        return [Network.load(path).digest() for path in sorted(tmp_path.glob("response-*.npz"))]

    with pytest.raises(OptionError, match="--league needs --harden"):
        train(tmp_path, "--league")
    with pytest.raises(Killed):
        run(tmp_path, settings_for(1, 3000, False, league=True), shipped(), report=die_after_a_round)
    (first,) = responses()
    with pytest.raises(OptionError, match=r"other settings \(--seed\)"):
        train(tmp_path, "--decisions", 3000, "--harden", "shipped", "--league", "--seed", 2)
    seated, seat = set(), Trainer.seat
    monkeypatch.setattr(Trainer, "seat", lambda *given: (seated.add(given[2].digest()), seat(*given)))
    train(tmp_path, "--decisions", 3000, "--harden", "shipped", "--league")
    assert responses()[0] == first and seated == set(responses()) and len(seated) > 1
    assert "run is at" in train(tmp_path, "--decisions", 3000, "--harden", "shipped", "--league").stderr
    with pytest.raises(OptionError, match=r"other settings \(--league\)"):
        train(tmp_path, "--decisions", 3000, "--harden", "shipped")


def test_a_run_from_an_earlier_shipped_network_resumes_against_that_one(tmp_path):
    train(tmp_path, "--decisions", 1, "--exploit", FIRST_SHIPPED)
    assert train(tmp_path, "--decisions", 1, "--exploit", "shipped").exit_code == 0
    assert shipped(FIRST_SHIPPED).digest() != shipped().digest()


def test_the_command_names_the_missing_extra(tmp_path, monkeypatch):
    app, find = build_app(), importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None if name == "torch" else find(name))
    with pytest.raises(OptionError, match="“train” extra"):
        CliRunner().invoke(app, ["train", str(tmp_path)], catch_exceptions=False)
