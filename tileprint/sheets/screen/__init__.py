"""Plans and puzzles for a screen: a picture, and what there is to touch in it."""
