import pytest

from tests.server.support import serving
from usoneko.storage import database


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path) as running:
        yield running


@pytest.fixture
def still_time(monkeypatch):
    """The store's clock moves only with `server.pass_time`. Name this before `server`."""
    monkeypatch.setattr(database, "_monotonic", lambda: 0)
