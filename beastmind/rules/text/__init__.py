"""The text that every game shares: menus, refusals and the journal's story."""
