"""Importing this supplies all of Arkanthia's answers to `policies.questions`."""

from . import duties, greedy, heuristic_value, limits, tactics  # noqa: F401
