"""Scripted play: the rulebook's five archetypes, `greedy`, `turtle` and `random`."""
