"""Find the grid in what a pupil typed or a program printed."""
