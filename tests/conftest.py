import os

import pytest
from hypothesis import HealthCheck, settings

# Tests run side by side, so each keeps to one thread and to English.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", USONEKO_LANG="en")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
def server(tmp_path):
    """A real server on loopback, in this process."""
    from tests.server.support import serving

    with serving(tmp_path) as running:
        yield running
