"""Analyses and sessions as text, Markdown and HTML."""
