"""Importing this supplies all of Blood Aria's answers to `policies.questions`."""

from . import greedy, heuristic_value, limits, tactics  # noqa: F401
