"""What the levels need: the inputs of their network, and which choices are wasted."""
