"""What agents see: the named features of an observation."""
