"""Read a typed grid: find it in a printout, split it into tiles, and name its faults."""
