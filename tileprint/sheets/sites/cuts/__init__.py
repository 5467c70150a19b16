"""The sheets of cuts: each different piece once, inside its tile, with its finished sizes."""
