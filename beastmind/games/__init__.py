"""The built-in games, one folder each. Only the registry imports them."""
