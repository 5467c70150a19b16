"""Read a student's typed grid, and find its faults."""
