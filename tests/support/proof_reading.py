"""Read a proof off a mono page, and check it by trying every placement of every tile."""

import math
from collections import defaultdict
from itertools import combinations, product

from support import readback as read

_PROBES = ((0, 0), (0, 0.17), (0, 0.26), (0.17, 0.17), (-0.36, 0.36))
"""The points of a square to look at, as steps down and across from its middle."""


def open_squares(lines):
    return {(r, c) for r, line in enumerate(lines) for c, sign in enumerate(line) if sign == "."}


def marks_on(page, squares):
    """Return the squares with each kind of mark, told by its shape in pure black and white.

    Gray squares are also listed under ``shaded``, and numbered squares under their numbers.

    Those that are gray come under ``shaded`` too, and numbers under themselves.
    """
    grid, numbers = read.find_grid(read.pdf_words(page))
    image, marks = read.pdf_image(page, 200), defaultdict(set)

    def level(row, col):
        return int(read.color_at(image, *grid.point(row, col), 200)[1:3], 16)

    for row, col in squares:
        middle, near, far, corner, ground = (
            level(row + 0.5 + down, col + 0.5 + across) for down, across in _PROBES
        )
        ink = tuple(each < 100 for each in (middle, near, far, corner))
        if ink[0] and ink[3]:
            kind = "block" if ink[1] else "cross"
        elif ink[0]:
            kind = "dot" if ink[1] else "speck"
        else:
            kind = "ring" if ink[2] else ""
        if kind == "block" and level(row + 0.5, col + 0.72) < 100:
            kind = "dot"
        marks[kind].add((row, col))
        if 100 < ground < 230:
            marks["shaded"].add((row, col))
    for word in numbers:
        marks[int(word.text)].add(grid.square(word.x, word.y))
    return marks


def placements(squares, size=3):
    corners = {(r - down, c - across) for r, c in squares for down in (0, 1) for across in (0, 1)}
    boxes = ([(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r, c in corners)
    tiles = (tile for box in boxes for tile in combinations(box, size))
    joined = (tile for tile in tiles if size == 3 or math.dist(*tile) == 1)
    return {frozenset(tile) for tile in joined if squares.issuperset(tile)}


def can_cover(needed, tiles):
    if not needed:
        return True
    on = min(([tile for tile in tiles if square in tile] for square in needed), key=len)
    return any(can_cover(needed - tile, [t for t in tiles if not t & tile]) for tile in on)


def parts_joined_by(tiles, squares):
    parts = [{square} for square in squares]
    for tile in tiles:
        joined = [part for part in parts if part & tile]
        parts = [part for part in parts if not part & tile] + [set().union(*joined)]
    return parts


def is_closed(part, tiles):
    return all(tile <= part for tile in tiles if tile & part)


def no_sharing_comes_out_even(doors, rooms, tiles):
    """Return whether no tile joins two rooms, and no sharing of doors gives multiples of 3."""
    reached = [[i for i, room in enumerate(rooms) if room & tile] for tile in tiles]
    takers = [
        {i for tile, its in zip(tiles, reached, strict=True) if door in tile for i in its}
        for door in doors
    ]
    return all(len(its) <= 1 for its in reached) and all(
        any((len(room) + choice.count(i)) % 3 for i, room in enumerate(rooms))
        for choice in product(*takers)
    )
