"""The Adventuring chapter: everything between fights."""
