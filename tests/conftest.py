import gc
import os

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

settings.register_profile(
    "seeded", derandomize=True, max_examples=100, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


# With thousands of tests collected, Python's usual threshold spends much of the run on collections.
gc.set_threshold(20_000)

pytest_plugins = ["support.browser", "support.databases", "support.tiers"]


@pytest.fixture(autouse=True, scope="session")
def _own_settings(tmp_path_factory):
    """No test reads the settings, or touches the store, of whoever runs them."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("STARKEEPER_")]:
            patch.delenv(name)
        patch.setenv("STARKEEPER_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    from support.server import Server

    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
