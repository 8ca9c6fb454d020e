"""The commands, and drawing on a terminal. No rules."""
