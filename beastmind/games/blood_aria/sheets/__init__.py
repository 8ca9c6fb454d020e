"""From an encounter file to a fight that is ready to begin."""
