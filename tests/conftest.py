import signal

import pytest
from hypothesis import HealthCheck, settings

import beastmind.agents.runtime  # noqa: F401 - turns telemetry off before anything else can import it
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset

# A background job starts deaf to Ctrl-C, and the tests that press it would hang.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BEASTMIND_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def few_playouts(request, monkeypatch):
    """Every solo fight ends in a review, and most tests have no use for its precision."""
    if not request.node.get_closest_marker("all_playouts"):
        monkeypatch.setattr("beastmind.agents.playouts.MAX_PLAYOUTS", 4)


def pytest_configure(config):
    config.addinivalue_line("markers", "all_playouts: winning chances get their real budget")


def pytest_itemcollected(item):
    """Keeps a game's tests in one process, so that two do not compile it at once."""
    for system in SYSTEMS.values():
        if system.name in item.name or item.path.parent.name == system.folder.name:
            item.add_marker(pytest.mark.xdist_group(system.name))


@pytest.fixture(params=SYSTEMS)
def rules(request):
    """Runs a test once for each game."""
    return ruleset(request.param)
