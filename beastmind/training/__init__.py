"""Training a network with MaskablePPO, and exporting it. Needs the `train` extra."""
