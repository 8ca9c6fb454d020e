"""Scripted play for Blood Aria, on both sides."""
