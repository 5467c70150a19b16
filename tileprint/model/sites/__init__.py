"""A yard in real lengths: its shapes, its paving with cut tiles, and how it is set out."""
