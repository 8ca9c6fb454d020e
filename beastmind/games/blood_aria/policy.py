"""Importing this supplies all of Blood Aria's answers to the stubs in `policies`."""

from . import table_suite  # noqa: F401
from .opponent import candidates, describe, waste  # noqa: F401
from .scripts import duty, first_key, greedy, heuristic_value, limits, tactics  # noqa: F401
