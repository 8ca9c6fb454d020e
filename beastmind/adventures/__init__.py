"""Scenes strung together, and what carries between them. No game is known here."""
