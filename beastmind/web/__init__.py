"""`beastmind web`: the table in a browser. It draws and asks, and holds no rules."""
