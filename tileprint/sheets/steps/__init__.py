"""The algorithm at work, frame by frame."""
