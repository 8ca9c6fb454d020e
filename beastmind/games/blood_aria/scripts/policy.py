"""Importing this supplies all of Blood Aria's answers to `policies.questions`."""

from . import duty, greedy, heuristic_value, limits, tactics  # noqa: F401
