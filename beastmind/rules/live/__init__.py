"""One fight, played a step at a time: its snapshots, choices, rulings and physical dice."""
