"""Yards, tiles and tilings, and the checker that every tiling passes."""
