"""Adventures: scenes strung together, with a party carried between them. This is game-neutral."""
