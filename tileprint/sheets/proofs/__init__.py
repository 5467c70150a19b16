"""A verdict as a picture: the squares behind its reason, a tiling, or the statue map."""
