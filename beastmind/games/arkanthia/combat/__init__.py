"""The rules of a fight, compiled."""
