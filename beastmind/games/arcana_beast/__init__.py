"""Arcana Beast: success pools, binders and evolving partners."""
