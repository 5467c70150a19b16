"""A plan on paper: one sheet, a figure, or a set of sheets."""
