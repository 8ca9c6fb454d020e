"""Scripted play for Arkanthia."""
