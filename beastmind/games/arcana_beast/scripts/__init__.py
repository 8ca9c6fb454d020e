"""Scripted play for Arcana Beast."""
