"""Live games: the `Session`, with its undo, saves, stored parties and campaigns."""
