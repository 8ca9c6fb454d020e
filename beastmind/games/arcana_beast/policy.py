"""Importing this supplies all of Arcana Beast's answers to the stubs in `policies`."""

from . import table_suite  # noqa: F401
from .opponent import candidates, describe, race, waste  # noqa: F401
from .scripts import first_key, greedy, heuristic_value, limits, tactics  # noqa: F401
