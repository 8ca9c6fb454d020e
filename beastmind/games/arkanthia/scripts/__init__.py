"""Arkanthia's scripted play: its answers to `policies.questions`, and its `greedy`."""
