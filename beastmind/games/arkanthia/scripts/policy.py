"""Importing this supplies all of Arkanthia's answers to `policies.questions`."""

from beastmind.games.arkanthia.scripts import greedy, heuristic_value, limits, tactics  # noqa: F401
