"""Sort tiles into classes, so that tiles that share an edge are never in the same one."""

from collections.abc import Callable
from itertools import chain, count, pairwise

from tileprint.model.tile import Tile
from tileprint.model.tiling import NO_TILE, Tiling


def contrast_classes(tiling: Tiling) -> tuple[Callable[[Tile], int], int]:
    """Each tile's class, from 0, and the number of classes: never more than six."""
    if tiling.levels is not None:
        return _recursive_class, 3
    neighbors = _neighbors(tiling)
    classes = [-1] * len(neighbors)
    for index in reversed(_smallest_last(neighbors)):
        taken = {classes[other] for other in neighbors[index]}
        classes[index] = next(free for free in count() if free not in taken)
    return lambda tile: classes[tile.number - tiling.start], max(classes, default=0) + 1


def _recursive_class(tile: Tile) -> int:
    """The last level's tiles make a checkerboard, and no two of the others touch."""
    return 2 if tile.top % 2 else (tile.top + tile.left) // 2 % 2


def _neighbors(tiling: Tiling) -> list[list[int]]:
    grid = tiling.grid()
    lines = chain(grid, zip(*grid, strict=True))
    touching = {(a, b) if a < b else (b, a) for line in lines for a, b in pairwise(line) if a != b}
    neighbors: list[list[int]] = [[] for _ in range(tiling.start, tiling.last + 1)]
    for first, second in sorted(touching):
        if first != NO_TILE:
            neighbors[first - tiling.start].append(second - tiling.start)
            neighbors[second - tiling.start].append(first - tiling.start)
    return neighbors


def _smallest_last(neighbors: list[list[int]]) -> list[int]:
    """Take away the tile with the fewest neighbors left, again and again.

    In a plane there is always one with five or fewer, so coloring in reverse needs six at most.
    """
    degrees = [len(others) for others in neighbors]
    waiting: list[list[int]] = [[] for _ in range(max(degrees, default=0) + 1)]
    for index, degree in enumerate(degrees):
        waiting[degree].append(index)
    order: list[int] = []
    while len(order) < len(neighbors):
        index = next(filter(None, waiting)).pop()
        if degrees[index] < 0:
            continue
        degrees[index] = -1
        order.append(index)
        for other in neighbors[index]:
            if degrees[other] > 0:
                degrees[other] -= 1
                waiting[degrees[other]].append(other)
    return order
