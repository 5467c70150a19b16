"""Lay a tiling out as pages of shapes."""
