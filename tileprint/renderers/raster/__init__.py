"""Pages as pixels, for PNG and GIF."""
