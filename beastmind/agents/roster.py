"""Loading an agent by name: a script, a level, or a model file."""

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np

from beastmind.errors import InputError
from beastmind.formats.matching import fold, match_option
from beastmind.policies.scripts import Policy, Script, Scripted
from beastmind.rules.fights import CompiledRules, Fights
from beastmind.rules.game import Encounter, Game
from beastmind.rules.registry import DEFAULT_SYSTEM
from beastmind.rules.ruleset import ruleset

if TYPE_CHECKING:
    from beastmind.agents.levels import Level
    from beastmind.agents.search import Search

LEVELS = ("novice", "regular", "veteran", "expert", "master")
DEFAULT_LEVEL = "regular"
# For a game whose `model/` has no `levels.json`, or that has no model.
DEFAULT_LAPSE_RATES = {"novice": 0.75, "regular": 0.5, "veteran": 0.25, "expert": 0.0}
SCRIPTS = {script.name.lower(): script for script in Script}

Agent = str | Path | Policy


def shipped_model(system: str) -> Path:
    """The game's network. `levels.json` and `recipe.yaml` are beside it."""
    game = ruleset(system)
    if game.model is None:
        raise InputError(f"{game.title} has no trained model.")
    return game.model


def fallback_note(rules: CompiledRules, *agents: object) -> str:
    """What to tell the user if these agents include a level and the game has no model, or ""."""
    game = ruleset(rules.name)
    if game.model is not None or not any(fold(str(agent)) in LEVELS for agent in agents):
        return ""
    return (
        f"{game.title} has no trained model: expert is the greedy script, lower levels add random"
        " choices, and master uses playouts."
    )


def stand_in_note(encounter: Encounter, *agents: object) -> str:
    """What to tell the user if these agents include a level that cannot see this fight, or ""."""
    rules, levels = encounter.rules, {fold(str(agent)) for agent in agents} & {*LEVELS}
    if not levels or rules.model is None:
        return ""
    layout = cast("Level", _shipped(rules.name, "expert")).layout
    if Fights(rules, encounter.fight, np.arange(1)).fit_in(layout)[0]:
        return ""
    who = ["a script plays in its place, with each level's usual lapses"] * (levels != {"master"})
    who += ["master uses playouts"] * ("master" in levels)
    return f"The network cannot see objectives, events or home-made rules, so {', and '.join(who)}."


def canonical_name(agent: str | Path) -> str:
    """The agent's name as it is spelt in the list of agents, or a model's absolute path."""
    if Path(agent).suffix.lower() == ".onnx":
        return str(Path(agent).absolute())
    return match_option(agent, [*LEVELS, *SCRIPTS], "agent")


def agent_label(agent: Agent) -> str:
    """What to call an agent in results: its name as given, or a Policy's class."""
    return str(agent) if isinstance(agent, str | Path) else type(agent).__name__


def load_agent(
    agent: Agent, game: str | CompiledRules = DEFAULT_SYSTEM, combatants: int = 0
) -> Policy:
    """Load a script, a level or an `.onnx` file. A Policy is returned as it is.

    The game is a name or a Game. A model with a fixed number of rows must fit `combatants`.
    """
    if not isinstance(agent, str | Path):
        if isinstance(agent, type) or not callable(getattr(agent, "choose", None)):
            raise InputError(
                f"{agent!r:.60} is not an agent. Give a name, the path of an exported model, or an"
                " object with a method choose(fights)."
            )
        return agent
    rules = game if isinstance(game, Game) else ruleset(str(game))
    name = canonical_name(agent)
    if name in SCRIPTS:
        return Scripted(SCRIPTS[name])
    if name in LEVELS:
        return _shipped(rules.name, name)
    from beastmind.agents.network import Network  # scripts alone need no ONNX Runtime

    network = Network(Path(agent), rules)
    network.check_room(combatants)
    return network


def searcher(rules: CompiledRules) -> "Search":
    """The `master` level, which also rates choices for hints and reviews."""
    return cast("Search", _shipped(rules.name, "master"))


@cache
def _shipped(system: str, level: str) -> Policy:
    from beastmind.agents.levels import Level, ScriptedLevel
    from beastmind.agents.search import NetworkSearch, PlayoutSearch

    rules = ruleset(system)
    if rules.model is None:
        return PlayoutSearch() if level == "master" else ScriptedLevel(DEFAULT_LAPSE_RATES[level])
    if level == "master":
        return NetworkSearch(rules.model, rules)
    fitted = rules.model.with_name("levels.json")
    lapse_rates = json.loads(fitted.read_bytes()) if fitted.exists() else DEFAULT_LAPSE_RATES
    return Level(rules.model, rules, lapse_rates[level])
