"""Learned play, and the one runner that plays agents against each other."""
