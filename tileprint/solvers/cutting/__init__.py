"""Pave a measured site to its edges, with cut tiles. docs/paving.md has the method."""
