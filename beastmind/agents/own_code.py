"""Agents that users write in Python: a Policy or a function, given as it is or by its name."""

import inspect
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from beastmind.errors import InputError
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Features, Mask, Numbers
from beastmind.rules.fights import Fights
from beastmind.rules.game import Game
from beastmind.rules.layout import FIRST_LAYOUT, Layout
from beastmind.rules.observations import observed

Function = Callable[[Features, Mask], ArrayLike]
CODE = re.compile(r"(.+\.[pP][yY]|[^\W\d][\w.]*):([^\W\d][\w.]*)")
_IMPORTED: dict[str, Any] = {}


@dataclass(frozen=True)
class FunctionPolicy:
    """A function of observations and masks, which have `rows` rows, or else at least `usual`."""

    function: Function
    layout_version: Layout
    rows: int | None
    usual: int

    def check_room(self, combatants: int) -> None:
        if self.rows and self.rows < combatants:
            raise InputError(
                f"this agent has {self.rows} rows, and these fights have up to {combatants}"
                " combatants."
            )

    def choose(self, fights: Fights) -> Numbers:
        rows = self.rows or max(self.usual, fights.rows())
        actions = np.asarray(self.function(fights.observe(rows), fights.legal(rows)))
        if actions.shape != (len(fights),) or actions.dtype.kind not in "iu":
            raise InputError(
                f"an agent gives a whole number for each of its {len(fights)} observations, not"
                f" {actions.dtype} of shape {actions.shape}."
            )
        return actions.astype(np.int64)


def seeing(policy: Policy, layout: Layout, rows: int) -> Policy:
    """In an environment, a function sees as the learner does, unless its attributes say how."""
    if not isinstance(policy, FunctionPolicy):
        return policy
    says = any(hasattr(policy.function, name) for name in ("layout_version", "observation"))
    return replace(policy, usual=rows, layout_version=policy.layout_version if says else layout)


def _takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def as_policy(agent: Any, rules: Game) -> Policy:
    if not isinstance(agent, type):
        if callable(getattr(agent, "choose", None)):
            return cast(Policy, agent)
        if _takes(agent, 2):
            version = getattr(agent, "layout_version", FIRST_LAYOUT)
            layout = observed(rules, version, getattr(agent, "observation", "full"))
            rows = getattr(agent, "rows", None)
            return FunctionPolicy(agent, layout, rows, 2 * rules.team_sizes[1])
    raise InputError(
        f"{agent!r:.60} is not an agent. Give a name, the path of an exported model, an object with"
        " a method choose(fights), or a function of observations and masks."
    )


def code_named(agent: str | Path) -> str | None:
    """For `file.py:Name` or `package.module:name`, the same with any path made absolute."""
    found = CODE.fullmatch(str(agent).strip())
    if not found or found[2].lower().endswith(".onnx"):
        return None
    return f"{Path(found[1]).absolute() if _is_a_file(found[1]) else found[1]}:{found[2]}"


def _is_a_file(place: str) -> bool:
    return place.lower().endswith(".py")


def _module(place: str) -> ModuleType:
    """As when Python runs a file, the modules beside it can be imported."""
    path = Path(place)
    if (folder := str(path.parent.absolute())) not in sys.path:
        sys.path.append(folder)
    if not _is_a_file(place):
        return import_module(place)
    name = path.stem
    while name in sys.modules or name in sys.stdlib_module_names:
        if getattr(sys.modules.get(name), "__file__", None) == place:
            return sys.modules[name]
        name += "_"
    spec = spec_from_file_location(name, path)
    assert spec
    assert spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def is_imported(code: str) -> bool:
    return code in _IMPORTED


def import_agent(code: str) -> Any:
    """What a name from `code_named` stands for. A class gives a new instance each time."""
    place, _, name = code.rpartition(":")
    try:
        if code not in _IMPORTED:
            _IMPORTED[code] = attrgetter(name)(_module(place))
        found = _IMPORTED[code]
        return found() if isinstance(found, type) else found
    except Exception as error:  # the user's own code can raise anything
        raise InputError(
            f"cannot load the agent {code}: {type(error).__name__}: {error}"
        ) from error
