"""Agents by name."""

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

from beastmind.errors import known
from beastmind.policies.scripts import Policy, Script, Scripted
from beastmind.rules.fights import CompiledRules
from beastmind.rules.ruleset import ruleset

if TYPE_CHECKING:
    from beastmind.agents.search import Search

LEVELS = ("novice", "regular", "veteran", "expert", "master")
DEFAULT_LEVEL = "regular"
SCRIPTS = {script.name.lower(): script for script in Script}

Agent = str | Path | Policy


def shipped_model(system: str) -> Path:
    """The game's network. `levels.json` and `recipe.yaml` are beside it."""
    return ruleset(system).folder / "model" / "model.onnx"


def lasting_name(agent: str | Path) -> str:
    """The agent's proper name, or its path as it will read from any folder."""
    if Path(agent).suffix.lower() == ".onnx":
        return str(Path(agent).absolute())
    return known(agent, [*LEVELS, *SCRIPTS], "agent")


def agent_label(agent: Agent) -> str:
    """What to call an agent in results: its name as given, or a Policy's class."""
    return str(agent) if isinstance(agent, str | Path) else type(agent).__name__


def load_agent(agent: Agent, rules: CompiledRules, combatants: int = 0) -> Policy:
    """A script, a level, the path of an `.onnx` file, or a Policy as it is.

    A file must have room for as many combatants as it is to meet.
    """
    if not isinstance(agent, str | Path):
        return agent
    name = lasting_name(agent)
    if name in SCRIPTS:
        return Scripted(SCRIPTS[name])
    if name in LEVELS:
        return _shipped(rules.name, name)
    return _network(Path(agent), rules, combatants)


def searcher(rules: CompiledRules) -> "Search":
    """`master`, which also weighs up choices for hints and reviews."""
    return cast("Search", _shipped(rules.name, "master"))


def _network(path: Path, rules: CompiledRules, combatants: int) -> Policy:
    from beastmind.agents.network import Network  # scripts alone need no ONNX Runtime

    network = Network(path, rules)
    network.check_room(combatants)
    return network


@cache
def _shipped(system: str, level: str) -> Policy:
    from beastmind.agents.levels import Level
    from beastmind.agents.search import Search

    model, rules = shipped_model(system), ruleset(system)
    if level == "master":
        return Search(model, rules)
    return Level(model, rules, json.loads(model.with_name("levels.json").read_bytes())[level])
