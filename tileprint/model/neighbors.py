"""Sort tiles into classes, so that tiles that share an edge are never in the same one."""

from collections.abc import Callable, Sequence
from itertools import count

from tileprint.model.tile import Tile
from tileprint.model.tiling import Tiling


def contrast_classes(tiling: Tiling) -> tuple[Callable[[Tile], int], int]:
    """Return a function from a tile to its class, and the number of classes, which is 6 at most."""
    if tiling.levels is not None:
        return _recursive_class, 3
    neighbors = neighbors_among(tiling, range(tiling.start, tiling.last + 1))
    classes = [-1] * len(neighbors)
    for index in reversed(_smallest_last(neighbors)):
        taken = {classes[other] for other in neighbors[index]}
        classes[index] = next(free for free in count() if free not in taken)
    return lambda tile: classes[tile.number - tiling.start], max(classes, default=0) + 1


def _recursive_class(tile: Tile) -> int:
    """Return a tile's class in a recursive tiling.

    The last level's tiles alternate between classes 0 and 1 like a checkerboard. All other tiles
    are in class 2, since no two of them touch.
    """
    return 2 if tile.top % 2 else (tile.top + tile.left) // 2 % 2


def neighbors_among(tiling: Tiling, numbers: Sequence[int]) -> list[list[int]]:
    """Return, for each tile of `numbers`, the indexes in `numbers` of the tiles that it touches."""
    index_of = {number: index for index, number in enumerate(numbers)}
    neighbors: list[list[int]] = [[] for _ in numbers]
    for first, second in tiling.touching_pairs():
        if first in index_of and second in index_of:
            neighbors[index_of[first]].append(index_of[second])
            neighbors[index_of[second]].append(index_of[first])
    for others in neighbors:
        others.sort()
    return neighbors


def _smallest_last(neighbors: list[list[int]]) -> list[int]:
    """Return the tiles in the order got by always taking away the one with fewest neighbors left.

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
