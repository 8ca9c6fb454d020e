"""The rules of a scene, compiled. Start at `beats`."""
