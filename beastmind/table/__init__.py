"""A live game: dice by hand, saves and undo."""
