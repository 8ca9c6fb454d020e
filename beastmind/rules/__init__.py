"""What is legal and what happens. No printing, rewards or AI."""
