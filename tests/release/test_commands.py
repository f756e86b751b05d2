"""Released command lines still parse, and released training folders still serve."""

import csv

import numpy as np
import pytest
from typer.testing import CliRunner

from tests.release import access, observe
from tests.release.kept import RELEASES, assert_kept, load, unpack

pytestmark = pytest.mark.parametrize("release", RELEASES)


def train(*arguments):
    result = CliRunner().invoke(access.app(), ["train", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output


def curve(folder):
    return list(csv.DictReader((folder / "curve.csv").read_text(encoding="utf-8").splitlines()))


def test_every_command_keeps_its_flags_and_arguments(release):
    assert_kept(load(release, "commands"), observe.commands(), "commands")


def test_an_interrupted_training_run_resumes(release, tmp_path):
    unpack(release, "training", tmp_path)
    before = curve(tmp_path)
    train(tmp_path, *load(release, "training")["flags"])
    after = curve(tmp_path)
    # The kept run began from coarsened weights, so one that began again would have another first row.
    assert_kept(before, after[: len(before)], "curve")
    assert len(after) > len(before) > 0


def test_a_weights_file_loads(release, tmp_path):
    unpack(release, "training", tmp_path)
    train(tmp_path / "response", "--decisions", 1, "--exploit", tmp_path / "weights.npz")
    # A best response starts as a copy, and one round moves it very little.
    with np.load(tmp_path / "weights.npz") as given, np.load(tmp_path / "response" / "weights.npz") as made:
        for name in set(given) - {"encoder"}:
            np.testing.assert_allclose(made[name], given[name], atol=0.02, err_msg=name)
