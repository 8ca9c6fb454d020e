"""A GM's rulings, rests, and drafts of encounters."""
