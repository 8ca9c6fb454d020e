"""Arkanthia: a rising count, movement in metres, and d20 skill rolls."""
