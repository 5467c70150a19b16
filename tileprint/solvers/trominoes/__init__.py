"""Trominoes on a yard of any shape, with the fewest fillers."""
