"""Reading files into validated models, and writing versioned stores. No game is known here."""
