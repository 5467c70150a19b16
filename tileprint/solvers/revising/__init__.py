"""Tile a changed or unfinished yard, lifting as few of its tiles as can be found."""
