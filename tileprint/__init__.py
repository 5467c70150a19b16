"""Tile a courtyard with L-shaped trominoes around a statue, and draw the plan."""
