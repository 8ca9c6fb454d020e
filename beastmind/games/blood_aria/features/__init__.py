"""What agents see, and the encounters that they train on."""
