"""An AI opponent for tabletop RPG combat.

Importing it registers the Gymnasium environments. Each public name is loaded on first use, so the
import stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from beastmind.rules.registry import discover_systems
from beastmind.version import VERSION

if TYPE_CHECKING:
    from beastmind.agents.monte_carlo import playouts as playouts
    from beastmind.agents.roster import load_agent as load_agent
    from beastmind.analysis.benchmarks import benchmark as benchmark
    from beastmind.analysis.evaluation import evaluate as evaluate
    from beastmind.analysis.evening import forecast_evening as forecast_evening
    from beastmind.analysis.forecast import forecast as forecast
    from beastmind.analysis.options import tune as tune
    from beastmind.errors import InputError as InputError
    from beastmind.policies.scripts import Policy as Policy
    from beastmind.rules.encounters import load_encounter as load_encounter
    from beastmind.rules.game import Game as Game
    from beastmind.rules.ruleset import register_game as register_game
    from beastmind.table.api import start as start

__version__ = VERSION

_MODULES = {
    "Game": "rules.game",
    "InputError": "errors",
    "Policy": "policies.scripts",
    "benchmark": "analysis.benchmarks",
    "evaluate": "analysis.evaluation",
    "forecast": "analysis.forecast",
    "forecast_evening": "analysis.evening",
    "load_agent": "agents.roster",
    "load_encounter": "rules.encounters",
    "playouts": "agents.monte_carlo",
    "register_game": "rules.ruleset",
    "start": "table.api",
    "tune": "analysis.options",
}
__all__ = [*_MODULES]


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


discover_systems()
