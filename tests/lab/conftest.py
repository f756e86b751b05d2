import os
from types import SimpleNamespace

import pytest

from tests.helpers import ROOT
from usoneko.lab import journal


@pytest.fixture(autouse=True)
def runs(tmp_path, monkeypatch):
    """The folder of interrupted runs, kept apart from the user's. Child processes can import `tests`."""
    monkeypatch.setattr(journal, "platformdirs", SimpleNamespace(user_cache_path=lambda name: tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    return tmp_path / "runs"
