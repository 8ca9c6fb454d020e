"""A GM's rulings: the `Referee` protocol, and the rulings that every game shares."""
