"""Importing this supplies all of Arkanthia's answers to the stubs in `policies`."""

from . import table_suite  # noqa: F401
from .opponent import candidates, describe, waste  # noqa: F401
from .scripts import duties, first_key, greedy, heuristic_value, limits, tactics  # noqa: F401
