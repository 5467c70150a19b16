"""The picture of a yard, with its rulers and dimensions."""
