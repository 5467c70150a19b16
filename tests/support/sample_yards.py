"""Yards for the solvers' tests and benchmarks: from the data folder, or made from a seed."""

import random
from pathlib import Path

from tileprint.model.tile import OFFSETS
from tileprint.model.yard import Box, Yard
from tileprint.readers.maps import parse_map, read_map

DATA = Path(__file__).parents[1] / "data" / "yards"


def saved(name):
    return read_map(DATA / f"{name}.txt")


def drawn(*lines):
    return parse_map("\n".join(lines), "map")


def where(rows, cols, is_open):
    holes = (square for square in Box(0, 0, rows, cols).squares() if not is_open(*square))
    return Yard(rows, cols, blocked=frozenset(holes))


def speckled(rows, cols, share, seed=0):
    """Return a yard with `share` of its squares blocked, or a few more to leave a multiple of 3."""
    count = round(rows * cols * share)
    count += (rows * cols - count) % 3
    holes = random.Random(seed).sample(range(rows * cols), count)
    return Yard(rows, cols, blocked=frozenset(divmod(hole, cols) for hole in holes))


def built_from_tiles(rows, cols, piece, seed=0, tries_per_square=2):
    """Return the ragged yard under tiles that are dropped at random, which must be tileable."""
    rng, covered = random.Random(seed), set()
    shapes = [OFFSETS[shape] for shape in piece.shapes]
    for _ in range(rows * cols * tries_per_square):
        top, left = rng.randrange(rows - 1), rng.randrange(cols - 1)
        tile = [(top + down, left + right) for down, right in rng.choice(shapes)]
        if covered.isdisjoint(tile):
            covered.update(tile)
    return where(rows, cols, lambda row, col: (row, col) in covered)


def rooms(down, across, side, door=1, statues=()):
    """Return a grid of square rooms, with a door `door` wide in the middle of each inner wall."""
    pitch, gap = side + 1, range(side // 2, side // 2 + door)

    def is_open(row, col):
        row, col = row % pitch, col % pitch
        return (row < side and col < side) or row in gap or col in gap

    plan = where(down * pitch - 1, across * pitch - 1, is_open)
    return Yard(plan.rows, plan.cols, tuple(statues), plan.blocked)


def disc(radius):
    middle = radius - 0.5
    return where(
        2 * radius, 2 * radius, lambda r, c: (r - middle) ** 2 + (c - middle) ** 2 <= radius**2
    )
