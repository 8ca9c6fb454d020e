"""Brawl: a small game that plugs into beastmind."""
