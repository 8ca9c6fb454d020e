"""Loading an agent by name: a script, a level, a model file, or Python code."""

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

from beastmind.agents.own_code import Function, as_policy, code_named, import_agent, is_imported
from beastmind.errors import InputError, printable
from beastmind.formats.confinement import is_confined
from beastmind.formats.matching import fold, match_option
from beastmind.policies.scripts import Policy, Script, Scripted
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.fights import CompiledRules
from beastmind.rules.game import Game
from beastmind.rules.registry import DEFAULT_SYSTEM
from beastmind.rules.ruleset import ruleset

if TYPE_CHECKING:
    from beastmind.agents.search import Search

LEVELS = ("novice", "regular", "veteran", "expert", "master")
DEFAULT_LEVEL = "regular"
# For a game whose `model/` has no `levels.json`, or that has no model.
DEFAULT_LAPSE_RATES = {"novice": 0.75, "regular": 0.5, "veteran": 0.25}
SCRIPTS = {script.name.lower(): script for script in Script}

Agent = str | Path | Policy | Function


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


def canonical_name(agent: str | Path) -> str:
    """The agent's name as it is spelt in the list of agents, with any path made absolute."""
    if Path(agent).suffix.lower() == ".onnx":
        return str(Path(agent).absolute())
    if code := code_named(agent):
        return code
    if Path(agent).suffix.lower() == ".py":
        raise InputError(f"name the agent in that file too, as in {agent}:MyAgent.")
    return match_option(agent, [*LEVELS, *SCRIPTS], "agent")


def agent_label(agent: Agent) -> str:
    """What to call an agent in results: its name as given, a function's, or a Policy's class."""
    if isinstance(agent, str | Path):
        return str(agent)
    return getattr(agent, "__name__", type(agent).__name__)


def load_agent(
    agent: Agent, game: str | CompiledRules = DEFAULT_SYSTEM, combatants: int = 0
) -> Policy:
    """Load a script, a level, an `.onnx` file or `file.py:Name`. A Policy is returned as it is.

    The game is a name or a Game. A model with a fixed number of rows must fit `combatants`.
    """
    rules = game if isinstance(game, Game) else ruleset(str(game))
    if not isinstance(agent, str | Path):
        policy = as_policy(agent, rules)
    elif (name := canonical_name(agent)) in SCRIPTS:
        return Scripted(SCRIPTS[name])
    elif name in LEVELS:
        return _shipped(rules.name, name)
    elif is_confined():
        raise InputError(
            "the browser loads no model files or code. Use a level, or play in the terminal."
        )
    elif code_named(name):
        policy = as_policy(import_agent(name), rules)
    else:
        policy = _model(Path(agent), rules)
    check_room(policy, combatants)
    return policy


def typed_name(agent: str) -> str:
    """The name to store, of an agent that the user has typed. Any code that it names is run."""
    if code_named(name := canonical_name(agent)):
        import_agent(name)
    return name


def load_stored_agent(agent: str, game: str | CompiledRules, combatants: int = 0) -> Policy:
    """For a name from a save or from another program, neither of which may run code."""
    if (code := code_named(agent)) and not is_imported(code):
        raise InputError(
            f"the agent {printable(agent)} is Python code, which runs only if you name it yourself."
            " Start `play` or `gm` with it as --level or --ally, or with another agent."
        )
    return load_agent(agent, game, combatants)


def _model(path: Path, rules: CompiledRules) -> Policy:
    from beastmind.agents.network import load_model  # scripts need no ONNX Runtime

    return load_model(path, rules)


def room_for(*policies: Policy) -> int:
    """The most combatants that these can play. A model may have a fixed number of rows."""
    return min(getattr(policy, "rows", None) or MAX_COMBATANTS for policy in policies)


def check_room(policy: Policy, combatants: int) -> None:
    if hasattr(policy, "check_room"):
        policy.check_room(combatants)


def searcher(rules: CompiledRules) -> "Search":
    """The `master` level, which also rates choices for hints and reviews."""
    return cast("Search", _shipped(rules.name, "master"))


@cache
def _shipped(system: str, level: str) -> Policy:
    from beastmind.agents.levels import Level

    rules = ruleset(system)
    if level == "master":
        from beastmind.agents.search import Search

        return Search(_shipped(system, "expert"))
    if level == "expert":
        return _model(rules.model, rules) if rules.model else Scripted(Script.BEHAVIOR)
    fitted = rules.model and rules.model.with_name("levels.json")
    rates = json.loads(fitted.read_bytes()) if fitted and fitted.exists() else DEFAULT_LAPSE_RATES
    return Level(_shipped(system, "expert"), rates[level], at_random=rules.model is None)
