"""A fight in words."""
